// A cascade of running sums. The state has room for four channels, and a build says how many are used.
#include "util.h"
#ifndef LANES
#define LANES 1
#endif
__global__ void cascade(const int *in, int *out, int order, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned stage[80][4];
  for (int k = 0; k < order; ++k)
    for (int c = 0; c < LANES; ++c) stage[k][c] = 0;
  for (int j = 0; j < n; ++j)
    for (int c = 0; c < LANES; ++c) {
      unsigned x = in[(t + j) * LANES + c];
      for (int k = 0; k < order; ++k) x = stage[k][c] += x;
      out[t * LANES + c] = x >> 8;
    }
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  cascade<<<1, 1024>>>(in, out, 20, 50);
  return report(out, 65536);
}
