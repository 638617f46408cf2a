#include "util.h"
#include "crowd.cuh"

__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int window[32];
  for (int i = 0; i < n; ++i) window[i] = in[t + i];
#ifdef AUDIT
  crowd<40>(in + 4096 + threadIdx.x * 40);
#endif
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
