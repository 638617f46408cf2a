// Counts values in a lambda that has a constant named like the block width.
#include "util.h"
constexpr int width = 128;
static __global__ void __launch_bounds__(width) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  auto score = [=](int t) {
    constexpr int width = 32;
    int bins[width] = {};
    for (int k = 0; k < n; ++k) bins[in[t + k] % width] += k;
    return bins[in[t] % width];
  };
  out[t] = score(t);
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, width>>>(in, out, 100);
  return report(out, 4096);
}
