// Finds each thread's commonest value, and sums over the block in a way that a macro selects.
#include "util.h"
#ifndef STAGED
#define STAGED false
#endif
template <bool Staged> __device__ void add_up(int *total, int value) { atomicAdd(total, value); }
template <> __device__ void add_up<true>(int *total, int value) {
  __shared__ int stage[64][128];
  stage[value & 63][threadIdx.x] = value;
  __syncthreads();
  atomicAdd(total, stage[value & 63][threadIdx.x]);
}
__global__ void __launch_bounds__(128) modes(const int *in, int *out, int n) {
  int counts[40] = {}, best = 0;
  for (int k = 0; k < n; ++k) best = max(best, ++counts[in[threadIdx.x + k] % 40]);
  add_up<STAGED>(out, best);
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(1);
  modes<<<1, 128>>>(in, out, 90);
  return report(out, 1);
}
