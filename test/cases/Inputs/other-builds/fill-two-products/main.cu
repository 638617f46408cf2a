#include "util.h"
__global__ void run(const float *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float gain = in[t] * 0.0013f, bias = in[t + 1] * 0.0017f;
  float level[128];
  for (int k = 0; k < n; ++k) level[k] = gain * bias + in[t + k] * 0.0003f;
  out[t] = level[int(in[t + 2]) % n];
}
int main() {
  float *in = device_input<float>(65536), *out = device_zeros<float>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
