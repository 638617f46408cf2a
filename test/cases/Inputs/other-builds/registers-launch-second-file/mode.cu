#include "mode.h"
#ifndef BINS
#define BINS 6
#endif
__global__ void mode(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int count[BINS] = {};
  for (int j = 0; j < n; ++j) count[in[t + j] % BINS]++;
  out[t] = count[in[t] % BINS];
}
