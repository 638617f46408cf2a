// Compares two histograms in a function for host and device.
#include "util.h"
__host__ __device__ inline void compare(const int *in, int *out, int n, int t) {
    int bins[24] = {};
    for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k;
    auto neighbour = [=](int u) {
      int bins[24] = {};
      for (int k = 0; k < n; ++k) bins[in[u + 2 * k] % 24] += 1;
      return bins[in[u] % 24];
    };
    int other = neighbour(t + 7);
    out[t] = other + bins[in[t] % 24];
}
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  compare(in, out, n, t);
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
