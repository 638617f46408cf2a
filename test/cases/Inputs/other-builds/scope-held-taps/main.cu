// Filters in passes, and keeps the taps of the last full pass where a pass is short.
#include "util.h"
__global__ void __launch_bounds__(1024, 2) filter(const int *in, int *out, int passes, int used) {
  const int t = threadIdx.x;
  int taps[24] = {}, fresh[24];
  int total = 0, j;
  for (int pass = 0; pass < passes; pass++) {
    int count = used - pass;
    for (j = 0; j < 24; j++)
      if (j < count) taps[j] = in[t + pass * 24 + j];
    count += pass;
    for (j = 0; j < 24; j++)
      if (j < count) total = (total * 3 + taps[j]) & 0xffffff;
    for (j = 0; j < 24; j++)
      if (j < used) fresh[j] = in[(total & 1023) + j];
    for (j = 0; j < 24; j++)
      if (j < used) total = (total * 5 + fresh[j]) & 0xffffff;
  }
  out[t] = total;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(1024);
  filter<<<1, 1024>>>(in, out, 5, 20);
  return report(out, 1024);
}
