// Differences of samples, whose width the build chooses, turn a phasor.
#include "util.h"
#ifndef SAMPLE
#define SAMPLE unsigned short
#endif
__device__ float turn(const SAMPLE *samples, int t) {
  auto code = samples[t];
  code ^= code >> 1;
  code *= 1021;
  return sinf(code * 0.5f);
}
static __global__ void run(const SAMPLE *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = n * turn(in, t);
}

int main() {
  SAMPLE *in = device_input<SAMPLE>(65536);
  float *out = device_zeros<float>(4096);
  run<<<8, 128>>>(in, out, 4);
  return report(out, 4096);
}
