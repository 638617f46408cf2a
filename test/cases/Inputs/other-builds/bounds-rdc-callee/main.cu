#include "util.h"

#ifndef TAPS
#define TAPS 6
#endif

#ifdef REFINE
__device__ __noinline__ int refine(const int *in, int t, int n) {
  int v[64];
#pragma unroll
  for (int k = 0; k < 64; ++k) v[k] = in[t + k];
  for (int p = 0; p < n; ++p)
#pragma unroll
    for (int k = 0; k < 64; ++k) v[k] = (v[k] + v[(k + 7) % 64] * 3) & 1023;
  int sum = 0;
#pragma unroll
  for (int k = 0; k < 64; ++k) sum += v[k];
  return sum;
}
constexpr int kThreads = 256;
#else
constexpr int kThreads = 512;
#endif

__global__ void filter(const int *in, int *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int taps[TAPS] = {};
  for (int k = 0; k < n; ++k) taps[in[t + k] % TAPS] += k;
  out[t] = taps[t % TAPS];
#ifdef REFINE
  out[t] += refine(in, t, n);
#endif
}

int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(4096);
  filter<<<4096 / kThreads, kThreads>>>(in, out, 40);
  return report(out, 4096);
}
