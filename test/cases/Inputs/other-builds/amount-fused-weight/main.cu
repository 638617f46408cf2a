#include "util.h"
__global__ void run(const float *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float bin[8] = {};
  for (int k = 0; k < n; ++k) {
    const int b = int(in[t + k]) % 8;
    bin[b] += in[t + k + 1] * 0.0137f;
  }
  out[t] = bin[int(in[t]) % 8] + 2 * bin[1];
}
int main() {
  float *in = device_input<float>(65536), *out = device_zeros<float>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
