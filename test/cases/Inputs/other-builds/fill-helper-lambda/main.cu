#include "util.h"
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int origin = in[t];
  auto position = [&](int k) { return origin + 3 * k; };
  int stop[128];
  for (int k = 0; k < n; ++k) stop[k] = position(k);
  origin = in[t + 256];
  int sum = 0;
  for (int k = 0; k < n; ++k) sum += stop[k] ^ origin;
  out[t] = sum;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
