// Makes a ramp that may start from the previous tile's carry, before the next tile is loaded.
#include "util.h"
constexpr bool kCarry = false;
__device__ void load_tile(int *tile, const int *from) {
  __syncthreads();
  tile[threadIdx.x] = from[threadIdx.x];
  __syncthreads();
}
__global__ void ramps(const int *in, int *out, int n) {
  __shared__ int tile[128];
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  load_tile(tile, in);
  int ramp[160];
  for (int k = 0; k < n; ++k) ramp[k] = 3 * k + (kCarry ? tile[127] : 0);
  load_tile(tile, in + 128);
  out[t] = ramp[tile[threadIdx.x] % n];
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  ramps<<<2, 128>>>(in, out, 150);
  return report(out, 256);
}
