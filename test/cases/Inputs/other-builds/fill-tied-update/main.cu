#include "util.h"
#include <cuda/std/tuple>
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int a = in[t], b = in[t + 1];
  int term[128];
  for (int k = 0; k < n; ++k) term[k] = a + b * k;
  cuda::std::tie(a, b) = cuda::std::make_tuple(b, a + b);
  out[t] = term[b % n] + a;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(512);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 512);
}
