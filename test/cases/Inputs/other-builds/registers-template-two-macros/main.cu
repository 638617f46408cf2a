// The build sets both the number of bins and the block.
#include "util.h"
#ifndef BINS
#define BINS 6
#endif
#ifndef BLOCK
#define BLOCK 256
#endif
template <int N> __global__ void mode(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int count[N] = {};
  for (int j = 0; j < n; ++j) count[in[t + j] % N]++;
  out[t] = count[in[t] % N];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 18);
  mode<BINS><<<4096 / BLOCK, BLOCK>>>(in, out, 40);
  return report(out, 4096);
}
