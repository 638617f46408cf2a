#include "util.h"
__global__ void run(float *in, float *out, int n, float dt) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float kick = in[t] * dt;
  float push[128];
  for (int k = 0; k < n; ++k) push[k] = k & 1 ? kick : -kick;
  out[t] = in[t + 1] + push[2 * (t % (n / 2)) + 1];
}
int main() {
  float *in = device_input<float>(65536), *out = device_zeros<float>(512);
  run<<<4, 64>>>(in, out, 100, 0.1f);
  return report(out, 512);
}
