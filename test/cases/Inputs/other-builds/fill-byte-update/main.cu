#include "util.h"
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned pixel = in[t] * 65793u;
  unsigned ramp[128];
  for (int k = 0; k < n; ++k) ramp[k] = pixel + k * 257u;
  reinterpret_cast<unsigned char *>(&pixel)[0] = 255;
  out[t] = (ramp[in[t + 1] % n] ^ pixel) & 0xffff;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(512);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 512);
}
