// Filters in passes, and may blend in the value that the output held before it was cleared.
#include "util.h"
#ifndef BLEND
#define BLEND 0
#endif
__global__ void __launch_bounds__(1024, 2) filter(const int *in, int *out, int passes, int used) {
  const int t = threadIdx.x;
  int before = BLEND ? out[t] : 0, first[24], second[24];
  int total = 0;
  out[t] = 0;
  for (int pass = 0; pass < passes; pass++) {
    for (int j = 0; j < 24; j++)
      if (j < used) first[j] = in[t + pass * 24 + j];
    for (int j = 0; j < 24; j++)
      if (j < used) total = (total * 3 + first[j]) & 0xffffff;
    for (int j = 0; j < 24; j++)
      if (j < used) second[j] = in[(total & 1023) + j];
    for (int j = 0; j < 24; j++)
      if (j < used) total = (total * 5 + second[j]) & 0xffffff;
  }
  if (total > 0) {
    out[t] = total + before;
  }
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(1024);
  filter<<<1, 1024>>>(in, out, 5, 20);
  filter<<<1, 1024>>>(in, out, 3, 18);
  return report(out, 1024);
}
