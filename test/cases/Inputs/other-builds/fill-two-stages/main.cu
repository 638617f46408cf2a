#include "util.h"
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int base = in[t];
  int offset[128];
  for (int k = 0; k < n; ++k) offset[k] = base + 5 * k;
  int slot[128];
  for (int k = 0; k < n; ++k) slot[k] = offset[n - 1 - k] & 255;
  for (int k = 0; k < n; ++k) base += slot[k];
  out[t] = base;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
