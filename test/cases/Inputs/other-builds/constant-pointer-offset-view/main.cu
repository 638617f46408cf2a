// Adds each value to a running cell through two constant pointers into one allocation.
#include "util.h"
__constant__ int *c_sums;
__constant__ const int *c_last;
static __global__ void count(const int *in, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < n; ++k) c_sums[t] = (c_last[t] + in[t + k]) % 1009;
}
static void bind(int *&sums, const int *&last) { cudaMalloc(&sums, 4096 * sizeof(int)); last = sums; }

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  const int *last;
  bind(out, last);
  cudaMemset(out, 0, 4096 * sizeof(int));
  cudaMemcpyToSymbol(c_sums, &out, sizeof out);
  cudaMemcpyToSymbol(c_last, &last, sizeof last);
  count<<<32, 128>>>(in, 100);
  return report(out, 4096);
}
