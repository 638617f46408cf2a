#include "util.h"
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  alignas(16) int c[4];
  *reinterpret_cast<int4 *>(c) = reinterpret_cast<const int4 *>(in)[t];
  int curve[128];
  for (int k = 0; k < n; ++k) curve[k] = ((c[3] * k + c[2]) * k + c[1]) * k + c[0];
  *reinterpret_cast<int4 *>(c) = reinterpret_cast<const int4 *>(in)[t + 256];
  out[t] = curve[c[0] % n] + c[1];
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(512);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 512);
}
