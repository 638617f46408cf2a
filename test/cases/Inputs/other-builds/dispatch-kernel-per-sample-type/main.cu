// A macro defines one kernel for each type of sample.
#include "util.h"
#define FOR_SAMPLE_TYPES(...)                                                              \
  __global__ void demodulate16(const unsigned short *codes, float *out) { __VA_ARGS__ } \
  __global__ void demodulate32(const int *codes, float *out) { __VA_ARGS__ }
FOR_SAMPLE_TYPES(
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = sinf(0.5f * codes[t]) + 2 * cosf(0.25f * codes[t ^ 1]);
)

int main() {
  static int ticks[1024];
  for (int i = 0; i < 1024; ++i) ticks[i] = 1000 * i;
  int *wide = device_zeros<int>(1024);
  cudaMemcpy(wide, ticks, sizeof ticks, cudaMemcpyHostToDevice);
  float *out = device_zeros<float>(2048);
  demodulate16<<<8, 128>>>(device_input<unsigned short>(1024), out);
  demodulate32<<<8, 128>>>(wide, out + 1024);
  return report(out, 2048);
}
