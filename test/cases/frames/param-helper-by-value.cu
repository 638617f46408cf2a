// Prices each parcel from the tariff of its zone.
#include <cuda_runtime.h>

struct Zone {
  int base, per_kilo, limit, surcharge;
};

struct Tariff {
  int parcels;
  Zone near_zones[16];
  const Zone* far_zones;
};

__device__ inline const Zone& zone_of(const Tariff& tariff, int zone) {
  return zone < 16 ? tariff.near_zones[zone] : tariff.far_zones[zone - 16];
}

__device__ inline void price_parcel(const Tariff tariff, const int* zone, const int* kilos, int* price) {
  int p = blockIdx.x * blockDim.x + threadIdx.x;
  if (p >= tariff.parcels) return;
  const Zone& z = zone_of(tariff, zone[p]);
  price[p] = z.base + z.per_kilo * kilos[p] + (kilos[p] > z.limit ? z.surcharge : 0);
}

__global__ void price_parcels(const Tariff tariff, const int* zone, const int* kilos, int* price) {
  price_parcel(tariff, zone, kilos, price);
}

void run_price_parcels(const Tariff& tariff, const int* zone, const int* kilos, int* price) {
  price_parcels<<<(tariff.parcels + 127) / 128, 128>>>(tariff, zone, kilos, price);
}

// RUN: cp %s %t.cu
// RUN: cuda-regfix %t.cu --fix --format=json -- %{sm90} > %t.json
// RUN: %{python} %S/../Inputs/ledger.py < %t.json | FileCheck %s
// CHECK: frame 272 -> 0,
// CHECK: {{^[0-9]+}} parameter-copy tariff
