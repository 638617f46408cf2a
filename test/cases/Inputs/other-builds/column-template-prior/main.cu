// Counts values on top of a prior that a template argument gives.
#include "util.h"
template <int Prior> static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[32] = {Prior};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
  out[t] = bins[in[t] % 32] + bins[in[t + 1] % 4];
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<0><<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
