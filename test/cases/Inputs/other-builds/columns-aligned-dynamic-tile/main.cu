// Counts samples from a dynamic tile that is aligned as bulk copies want it.
#include "util.h"
static __global__ void count(const int *in, int *out, int n) {
  extern __shared__ __align__(1024) int tile[];
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 9; ++k) tile[k * blockDim.x + threadIdx.x] = in[t + 400 * k];
  __syncthreads();
  int bins[23] = {};
  for (int k = 0; k < n; ++k) bins[tile[threadIdx.x + k] % 23] += k + 1;
  out[t] = bins[in[t] % 23];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  count<<<4, 384, 9 * 384 * sizeof(int)>>>(in, out, 200);
  return report(out, 65536);
}
