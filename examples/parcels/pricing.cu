// Prices each parcel by its weight and the zone that it goes to.

struct Tariff {
  float base;
  float per_kilogram[32];
};

static __device__ float price_of(const Tariff &tariff, int zone, float weight) {
  const float *rates = tariff.per_kilogram;
  float dearest = 0;
  for (const float *rate = rates; rate <= rates + zone; ++rate)
    dearest = fmaxf(dearest, *rate);
  return tariff.base + dearest * weight;
}

static __global__ void price_parcels(const Tariff tariff, const int *zone,
                                     const float *weight, float *price,
                                     int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    price[i] = price_of(tariff, zone[i], weight[i]);
}

void bill(const Tariff &tariff, const int *zone, const float *weight,
          float *price, int count) {
  price_parcels<<<(count + 255) / 256, 256>>>(tariff, zone, weight, price,
                                              count);
}
