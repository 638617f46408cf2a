#include "util.h"
struct Filter { float peak, carry; };

__global__ void run(const float *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float *row = in + t * 64;
  float taps[10];
  for (int i = 0; i < n; ++i)
    taps[i] = row[i];
  Filter f = {0.0f, row[62]};
  for (int i = 0; i < n; ++i) {
    const float level = f.carry + taps[i];
    f.peak = fmaxf(f.peak, level);
    f.carry = level * 0.37f;
  }
  out[t] = f.peak;
}

int main() {
  float *in = device_input<float>(256 * 64);
  float *out = device_zeros<float>(256);
  run<<<2, 128>>>(in, out, 7);
  return report(out, 256);
}
