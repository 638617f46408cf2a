#include "util.h"
#define sq(x) ((x) * (x))
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int sq[128];
  for (int k = 0; k < n; ++k) sq[k] = sq(in[t + k] - 500);
  int sum = 0;
  for (int k = 0; k < n; ++k) sum += sq[k] >> (k & 3);
  out[t] = sum;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
