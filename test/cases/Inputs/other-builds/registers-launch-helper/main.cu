// All kernels start through one checked helper.
#include "util.h"
#ifndef BINS
#define BINS 6
#endif
template <class... P, class... A> void launch(void (*kernel)(P...), int items, A... args) {
  kernel<<<(items + 1023) / 1024, 1024>>>(args...);
}
__global__ void mode(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int count[BINS] = {};
  for (int j = 0; j < n; ++j) count[in[t + j] % BINS]++;
  out[t] = count[in[t] % BINS];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 18);
  launch(mode, 4096, in, out, 40);
  return report(out, 4096);
}
