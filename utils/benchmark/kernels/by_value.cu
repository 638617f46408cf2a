// Passes a price list by value to a helper that takes an address inside it.
#include "buffers.cuh"

struct Prices {
  float common[64];
  const float* rare;
};

__device__ inline float price_of(const Prices prices, unsigned item) {
  const float* price = item < 64 ? &prices.common[item] : &prices.rare[item];
  return *price;
}

__global__ void by_value(const __grid_constant__ Prices prices, const unsigned* keys, double* out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = price_of(prices, keys[t] % 80);
}

extern "C" void launch(Buffers b) {
  Prices prices{{}, b.values};
  for (int k = 0; k < 64; ++k) prices.common[k] = 1.5f * k;
  by_value<<<kGrid, kBlock>>>(prices, b.keys, b.out);
}
