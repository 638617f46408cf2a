#include "util.h"

// Debug builds use one large block for each tile, which is easier to step through.
#ifdef _DEBUG
const int kBlock = 512;
#else
const int kBlock = 128;
#endif

__global__ void
#ifndef _DEBUG
__launch_bounds__(128, 4)
#endif
rate(const int *in, int *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k + 1;
  int best = bins[in[t] % 24] + bins[t % 24];
  out[t] = best;
}

int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(4096);
  rate<<<4096 / kBlock, kBlock>>>(in, out, 40);
  return report(out, 4096);
}
