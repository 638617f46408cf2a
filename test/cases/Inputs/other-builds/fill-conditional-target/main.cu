#include "util.h"
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int lo = in[t], hi = lo + 500;
  int probe[128];
  for (int k = 0; k < n; ++k) probe[k] = lo * (n - k) + hi * k;
  const int mid = (lo + hi) >> 1;
  (in[t + 1] < mid ? hi : lo) = mid;
  out[t] = probe[in[t + 2] % n] + hi - lo;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(512);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 512);
}
