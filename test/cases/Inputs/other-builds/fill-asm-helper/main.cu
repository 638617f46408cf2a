#include "util.h"
__device__ __forceinline__ void advance(unsigned &s) { asm("mad.lo.u32 %0, %0, 1664525, 1013904223;" : "+r"(s)); }
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned state = in[t];
  unsigned key[128];
  for (int k = 0; k < n; ++k) key[k] = state + k * 40503u;
  advance(state);
  out[t] = key[state % n] & 0xffff;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(512);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 512);
}
