// Finds the commonest digit with a constexpr function that a test build checks at compile time.
#include "util.h"
__host__ __device__ constexpr int commonest_digit(unsigned x, int base) {
  int seen[32] = {};
  int best = 0;
  for (; x; x /= base) { int d = x % base; if (++seen[d] > seen[best]) best = d; }
  return best;
}
__host__ __device__ constexpr int commonest_decimal(unsigned x) { return commonest_digit(x, 10); }
#ifdef SELF_TEST
static_assert(commonest_decimal(7717) == 7, "digits");
#endif
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = commonest_digit(in[t] * 7919u, n);
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 10);
  return report(out, 4096);
}
