#include "util.h"
constexpr int kSize = 128;
static __global__ void __launch_bounds__(kSize) tally(const int *in, int *out, int n) {
  enum { kSize = 48 }; // bins
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[kSize] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % kSize] += k;
  out[t] = bins[in[t] % kSize];
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  tally<<<8, kSize>>>(in, out, 50);
  return report(out, 1 << 20);
}
