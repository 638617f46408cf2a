// Counts values into a scratch array, with a hint to the compiler that the scratch is local.
#include "util.h"
__device__ __noinline__ int count_into(int *scratch, const int *in, int n) {
  __builtin_assume(__isLocal(scratch));
  int best = 0;
  for (int k = 0; k < n; ++k) best = max(best, ++scratch[in[k] & 31]);
  return best;
}
__global__ void __launch_bounds__(64) mode(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int scratch[32] = {};
  const int best = count_into(scratch, in + t, n);
  out[t] = best * 100 + scratch[t & 31];
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  mode<<<4, 64>>>(in, out, 60);
  return report(out, 256);
}
