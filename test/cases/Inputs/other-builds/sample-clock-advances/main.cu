// An oscillator's clock is advanced in the angle, and its width is a build option.
#include "util.h"
#ifndef TICK
#define TICK unsigned short
#endif
__global__ void run(const int *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  TICK tick = in[t] * 1000;
  float sum = 0;
  for (int k = 0; k < n; ++k) {
    sum += sinf(0.5f * tick++);
    sum += 2 * cosf(0.5f * tick++);
  }
  out[t] = sum;
}

int main(int argc, char **) {
  int *in = device_input<int>(65536);
  float *out = device_zeros<float>(4096);
  run<<<8, 128>>>(in, out, 3 + argc);
  return report(out, 4096);
}
