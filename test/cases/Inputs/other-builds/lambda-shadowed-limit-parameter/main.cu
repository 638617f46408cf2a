// Counts values in a generic routine whose inner block declares its own tile constant.
#include "util.h"
constexpr int tile = 128;
static __global__ void __launch_bounds__(tile) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  constexpr int tile = 32;
  auto score = [=](int t) {
    int bins[tile] = {};
    for (int k = 0; k < n; ++k) bins[in[t + k] % tile] += k;
    return bins[in[t] % tile];
  };
  out[t] = score(t);
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, tile>>>(in, out, 100);
  return report(out, 4096);
}
