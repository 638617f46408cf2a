#include "util.h"
__global__ void __launch_bounds__(1024) run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float a[16] = {1, 2, 3, 4};
  for (int k = 0; k < n; ++k) {
  const float w = in[k] * 0.37f;
  a[in[t + k] & 15] -= w * (in[t] * 0.11f);
  }
  out[t] = __float_as_int(a[0] + a[1] + a[2] + a[3]);
}

int main(int argc, char **) {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  run<<<1, 1024>>>(in, out, 3 + argc);
  return report(out, 4096);
}
