#include "util.h"

__device__ float falloff(int ring) { return rsqrtf(ring + 2.0f); }
__global__ void run(const float *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float term[8];
  const float gain = in[t] * 0.0137f;
  for (int i = 0; i < n; ++i) {
    term[i] = falloff(i);
  }
  float sum = 0.1f;
  for (int i = 0; i < n; ++i) sum = fmaf(term[i], in[t + i] + gain, sum);
  out[t] = sum;
}

int main(int argc, char **) {
  float *in = device_input<float>(65536), *out = device_zeros<float>(4096);
  run<<<4, 64>>>(in, out, 7 + argc);
  return report(out, 4096);
}
