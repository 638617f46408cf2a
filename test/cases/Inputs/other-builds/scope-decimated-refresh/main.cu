// Loads every HOP-th tap on each pass; the others keep their first weight.
#include "util.h"
#ifndef HOP
#define HOP 1
#endif
__global__ void __launch_bounds__(1024) weigh(const float *in, float *out, int passes, int used) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float w[48] = {1, 1, 1, 1, 1, 1, 1, 1};
  float total = 0;
  for (int p = 0; p < passes; ++p) {
#pragma unroll
    for (int j = 0; j < 48; j += HOP)
      if (j < used) w[j] = in[p * 48 + j + t];
    __syncthreads();
#pragma unroll
    for (int j = 0; j < 48; ++j)
      if (j < used) total += w[j];
    float tail[48];
#pragma unroll
    for (int j = 0; j < 48; ++j) tail[j] = out[8192 + t * 48 + j];
    __syncthreads();
#pragma unroll
    for (int j = 0; j < 48; ++j) out[8192 + (1023 - t) * 48 + j] = tail[j] + total;
  }
  out[t] = total;
}
int main(int argc, char **) {
  (void)argc;
  float *in = device_input<float>(1 << 18), *out = device_zeros<float>(1 << 18);
  weigh<<<1, 1024>>>(in, out, 20, 30 + argc);
  return report(out, 4096);
}
