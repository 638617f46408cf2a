#include "util.h"

__global__ void run(const float *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float gain = in[t] * 0.0137f;
  float term[8], sum = 0.1f;
  for (int i = 0; i < n; ++i) {
    term[i] = in[t + i] - gain;
  }
  for (int i = 0; i < n; ++i) {
    sum = fmaf(term[i], logf(i + 2.0f) / sqrtf(i + 3.0f), sum);
  }
  out[t] = sum;
}

int main(int argc, char **) {
  float *in = device_input<float>(65536), *out = device_zeros<float>(4096);
  run<<<4, 64>>>(in, out, 7 + argc);
  return report(out, 4096);
}
