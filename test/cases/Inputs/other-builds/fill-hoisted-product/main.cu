#include "util.h"
__global__ void run(float *in, float *out, int n, float dt) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float forward = in[t] * dt;
  float step[128];
  for (int k = 0; k < n; ++k) step[k] = in[t + k] + forward;
  out[t] = step[(t * 7) % n];
}
int main() {
  float *in = device_input<float>(65536), *out = device_zeros<float>(512);
  run<<<4, 64>>>(in, out, 100, 0.1f);
  return report(out, 512);
}
