// Refreshes a reference frame on loud passes, and uses it on audible ones.
#include "util.h"
#ifndef REFRESH_ABOVE
#define REFRESH_ABOVE 300.0f
#endif
#ifndef AUDIBLE_ABOVE
#define AUDIBLE_ABOVE 300.0f
#endif
__global__ void __launch_bounds__(1024) gate(const float *in, float *out, int passes) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float ref[48] = {};
  float total = 0;
  for (int p = 0; p < passes; ++p) {
    const float level = in[t + p];
    if (level > REFRESH_ABOVE)
#pragma unroll
      for (int j = 0; j < 48; ++j) ref[j] = in[p * 48 + j + t];
    __syncthreads();
    if (level > AUDIBLE_ABOVE)
#pragma unroll
      for (int j = 0; j < 48; ++j) total += ref[j];
    float tail[48];
#pragma unroll
    for (int j = 0; j < 48; ++j) tail[j] = out[8192 + t * 48 + j];
    __syncthreads();
#pragma unroll
    for (int j = 0; j < 48; ++j) out[8192 + (1023 - t) * 48 + j] = tail[j] + level;
  }
  out[t] = total;
}
int main(int argc, char **) {
  (void)argc;
  float *in = device_input<float>(1 << 18), *out = device_zeros<float>(1 << 18);
  gate<<<1, 1024>>>(in, out, 20);
  return report(out, 4096);
}
