#include "util.h"
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int seed = in[t];
  int bucket[16][16];
  for (int i = 0; i < n; ++i)
    for (auto j = 0u; j < 16u; ++j)
      bucket[i][j] = ((seed + i) * 977 - j * 100003) >> 24;
  int sum = 0;
  for (int k = 0; k < n; ++k) sum += bucket[k][in[t + k] & 15];
  out[t] = sum;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(512);
  run<<<4, 64>>>(in, out, 12);
  return report(out, 512);
}
