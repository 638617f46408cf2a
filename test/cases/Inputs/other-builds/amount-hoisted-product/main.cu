#include "util.h"
__global__ void run(const float *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float mass = in[t] * 0.0013f, dt = in[t + 1] * 0.0007f;
  float bin[6] = {};
  for (int k = 0; k < n; ++k) {
    const int b = int(in[t + k]) % 6;
    bin[b] -= mass * dt;
  }
  out[t] = bin[0] + 2 * bin[1] + 3 * bin[2] + 4 * bin[3] + 5 * bin[4] + 6 * bin[5];
}
int main() {
  float *in = device_input<float>(65536), *out = device_zeros<float>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
