#include "util.h"

__device__ unsigned noise(unsigned &seed, int k) { return (seed + k) * 2654435761u >> 24; }
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned seed = in[t];
  unsigned dither[256];
  for (int k = 0; k < n; ++k) dither[k] = noise(seed, k);
  out[t] = dither[in[t + 1] % n];
}

int main(int argc, char **) {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  run<<<4, 64>>>(in, out, 7 + argc);
  return report(out, 4096);
}
