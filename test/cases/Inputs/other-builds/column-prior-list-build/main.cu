// Counts values on top of priors whose tail another build extends.
#include "util.h"
#ifdef LONG_TAIL
#define MORE_PRIORS 3, 2, 1
#else
#define MORE_PRIORS 3
#endif
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[32] = {4, MORE_PRIORS};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
  out[t] = bins[in[t] % 32] + bins[in[t + 1] % 4];
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
