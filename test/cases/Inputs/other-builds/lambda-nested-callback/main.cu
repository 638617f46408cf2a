// Takes a histogram of histograms through a routine with a C-style callback.
#include "util.h"
__host__ __device__ inline int weigh(const int *in, int t, int n, int (*weight)(const int *, int, int)) {
  int bins[32] = {};
  for (int k = 0; k < n; ++k) { int w = weight(in, t + k, n); bins[in[t + k] % 32] += w; }
  return bins[in[t] % 32];
}
__host__ __device__ inline int plain(const int *in, int t, int) { return in[t] % 5; }
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = weigh(in, t, n, [](const int *in, int u, int n) { return weigh(in, u, n, plain); });
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 20);
  return report(out, 4096);
}
