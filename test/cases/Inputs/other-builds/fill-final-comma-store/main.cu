// Computes keys from a seed and replaces the seed with the sum of two of them.
#include "util.h"
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int seed = in[t];
  int key[40];
  for (int i = 0; i < 40; ++i) key[i] = seed * 3 + i * n;
  int a, b;
  a = seed = key[in[t + 1] % 40], b = key[in[t + 2] % 40];
  out[t] = a + b + seed;
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
