// Finds the commonest digit with a lambda that a test build also checks at compile time.
#include "util.h"
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  constexpr auto commonest = [](unsigned x, int base) {
    int seen[32] = {};
    int best = 0;
    for (; x; x /= base) { int d = x % base; if (++seen[d] > seen[best]) best = d; }
    return best;
  };
  constexpr auto decimal = [commonest](unsigned x) { return commonest(x, 10); };
#ifdef SELF_TEST
  static_assert(decimal(7717) == 7, "digits");
#endif
  out[t] = commonest(in[t] * 7919u, n) + decimal(in[t]);
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 12);
  return report(out, 4096);
}
