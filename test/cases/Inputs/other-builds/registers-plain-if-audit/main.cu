#include "util.h"

#ifndef AUDIT
#define AUDIT 0
#endif
__device__ void audit(volatile int *v) {
  int held[40];
#pragma unroll
  for (int k = 0; k < 40; ++k) held[k] = v[k];
#pragma unroll
  for (int k = 0; k < 40; ++k) v[k] = held[39 - k];
}

__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int window[32];
  for (int i = 0; i < n; ++i) window[i] = in[t + i];
  if (AUDIT) audit(in + 4096 + threadIdx.x * 40);
  out[t + 2048] = n;
  int sum = 0;
  for (int i = 0; i < n; ++i) sum = (sum * 3 + window[i]) & 0xffff;
  out[t] = sum;
}

int main(int argc, char **) {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  run<<<1, 1024>>>(in, out, 7 + argc);
  return report(out, 4096);
}
