#include "util.h"

__device__ int scratch[256 * 16];
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int window[16];
  for (int i = 0; i < n; ++i) window[i] = in[t + i] + out[t + 1024];
  out[t + 1024] = 1;
  int sum = 0;
  for (int i = 0; i < n; ++i) sum = sum * 3 + window[i];
  out[t] = sum;
}

int main(int argc, char **) {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  run<<<4, 64>>>(in, out, 7 + argc);
  return report(out, 4096);
}
