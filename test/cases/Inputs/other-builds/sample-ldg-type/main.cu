// Time stamps have 16 or 32 bits, and are read through the read-only cache.
#include "util.h"
#ifndef SAMPLE
#define SAMPLE unsigned short
#endif
__global__ void run(const SAMPLE *stamps, float *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = sinf(0.5f * __ldg(stamps + t)) + 2 * cosf(0.25f * __ldg(stamps + (t ^ 1)));
}

int main() {
  static SAMPLE host[1024];
  for (int i = 0; i < 1024; ++i) host[i] = 1000 * i;
  SAMPLE *stamps = device_zeros<SAMPLE>(1024);
  cudaMemcpy(stamps, host, sizeof host, cudaMemcpyHostToDevice);
  float *out = device_zeros<float>(1024);
  run<<<8, 128>>>(stamps, out);
  return report(out, 1024);
}
