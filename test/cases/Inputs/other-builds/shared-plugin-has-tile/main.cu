// A kernel calls a filter through a table of another file. One filter stages its input.
#include "util.h"
#include "filters.h"
__global__ void apply(const int *in, int *out, int n, int which) {
  extern __shared__ int staged[];
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = threadIdx.x; k < 2048; k += blockDim.x) staged[k] = in[k];
  __syncthreads();
  int bins[23] = {};
  for (int k = 0; k < n; ++k) bins[staged[t + k] % 23] += k;
  out[t] = bins[in[t] % 23] + filters[which](in, t);
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  apply<<<4, 384, 2048 * sizeof(int)>>>(in, out, 50, argc);
  return report(out, 65536);
}
