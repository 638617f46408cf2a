// A bad sample is fatal. Later, the handler only counts it, so the last good gain is kept.
#include "util.h"
__device__ int g_bad;
__device__ int limit() { return 1000; }
[[noreturn]] __device__ void bad_sample() { __trap(); __builtin_unreachable(); }
__global__ void run(const int *in, int *out, int passes, int used) {
  long long total = 0;
  int first[24], second[24], third[24], gain = 1;
  for (int pass = 0; pass < passes; pass++) {
    if (in[pass + 1] < limit()) gain = in[pass + 1];
    else bad_sample();
    total += gain;
#pragma unroll
    for (int j = 0; j < 24; j++)
      if (j < used) first[j] = in[threadIdx.x + (total & 1023) + j];
    __syncthreads();
#pragma unroll
    for (int j = 0; j < 24; j++)
      if (j < used) total = (total * 3 + first[j]) & 0xffffff;
#pragma unroll
    for (int j = 0; j < 24; j++)
      if (j < used) second[j] = in[threadIdx.x + (total & 1023) + j];
    __syncthreads();
#pragma unroll
    for (int j = 0; j < 24; j++)
      if (j < used) total = (total * 3 + second[j]) & 0xffffff;
#pragma unroll
    for (int j = 0; j < 24; j++)
      if (j < used) third[j] = in[threadIdx.x + (total & 1023) + j];
    __syncthreads();
#pragma unroll
    for (int j = 0; j < 24; j++)
      if (j < used) total = (total * 3 + third[j]) & 0xffffff;
  }
  out[threadIdx.x] = int(total);
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536);
  int *out = device_zeros<int>(4096);
  run<<<1, 64>>>(in, out, 9, 19 + argc);
  return report(out, 4096);
}
