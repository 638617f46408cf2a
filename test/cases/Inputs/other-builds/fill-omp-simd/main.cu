#include "util.h"
__host__ __device__ inline int energy(const int *x, int n) {
  int diff[128];
#pragma omp simd
  for (int k = 0; k < n; ++k) diff[k] = x[k + 1] - x[k];
  int sum = 0;
  for (int k = 0; k < n; ++k) sum += diff[k] * (k & 3);
  return sum;
}
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = energy(in + t, n);
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
