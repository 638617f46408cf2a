#include "util.h"
__global__ void run(const float *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float left = in[t] * 0.001f;
  float node[128];
  for (int k = 0; k < 128; ++k) node[k] = left + k * 0.1f;
  const int cell = int(in[t + 256]) % n;
  out[t] = node[cell];
}
int main() {
  float *in = device_input<float>(65536), *out = device_zeros<float>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
