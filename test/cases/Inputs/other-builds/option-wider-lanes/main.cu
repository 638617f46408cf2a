// A cascade of running sums, with one or several channels in each thread.
#include "util.h"
#ifndef LANES
#define LANES 1
#endif
__global__ void cascade(const unsigned *in, unsigned *out, int order, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned stage[80][LANES];
  for (int k = 0; k < order; ++k)
    for (int c = 0; c < LANES; ++c) stage[k][c] = 0;
  for (int j = 0; j < n; ++j)
    for (int c = 0; c < LANES; ++c) {
      unsigned x = in[(t + j) * LANES + c];
      for (int k = 0; k < order; ++k) x = stage[k][c] += x;
      out[t * LANES + c] = x;
    }
}
int main(int argc, char **) {
  (void)argc;
  unsigned *in = device_input<unsigned>(1 << 18), *out = device_zeros<unsigned>(1 << 18);
  cascade<<<1, 1024>>>(in, out, 20, 50);
  return report(out, 4096);
}
