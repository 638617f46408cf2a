// Compares two histograms. A build may stage the input in shared memory.
#include "util.h"
#ifndef STAGE_INPUT
#define STAGE_INPUT 0
#endif
__global__ void compare(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *samples = in + blockIdx.x * blockDim.x;
  if (STAGE_INPUT) {
    __shared__ int tile[4096];
    for (int i = threadIdx.x; i < 4096; i += blockDim.x) tile[i] = samples[i];
    __syncthreads();
    samples = tile;
  }
  int low[17] = {}, high[17] = {};
  for (int k = 0; k < n; ++k) {
    const int x = samples[threadIdx.x + k];
    low[x % 17] += k;
    high[x / 59] += k;
  }
  out[t] = low[in[t] % 17] - high[in[t + 1] % 17];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  compare<<<4, 256>>>(in, out, 200);
  return report(out, 65536);
}
