#include "util.h"
#include <cassert>
__host__ __device__ inline int pick(const int *x, int n, int at) {
  const int count = n < 128 ? n : 128;
  int gap[128];
  for (int k = 0; k < count; ++k) gap[k] = x[k + 1] - x[k];
  assert(at < count);
  return gap[at];
}
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = pick(in + t, n, in[t] % n);
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
