// Accumulates moments, with the block size and the number of moments set by macros.
#include "util.h"
#ifndef MOMENTS
#define MOMENTS 8
#endif
#ifndef BLOCK
#define BLOCK 128
#endif
__global__ void moments(const double *in, double *out, int used, int rows) {
  double sum[MOMENTS] = {};
  for (int r = 0; r < rows; ++r)
    for (int m = 0; m < used; ++m) sum[m] += in[threadIdx.x + r * used + m];
  double best = 0;
  for (int m = 0; m < used; ++m) best = fmax(best, sum[m]);
  out[threadIdx.x] = best;
}
int main() {
  double *in = device_input<double>(65536), *out = device_zeros<double>(1024);
  moments<<<1, BLOCK>>>(in, out, MOMENTS - 1, 6);
  return report(out, 1024);
}
