// Weighs samples with an exponential decay and hashes the gaps to the largest.
#include "util.h"
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float w[12], total = 0;
  for (int i = 0; i < n; ++i) {
    w[i] = in[t + i] * expf(-0.37f * i);
    total = fmaxf(total, w[i]);
  }
  unsigned code = 0;
  for (int i = 0; i < n; ++i) code = code * 31 + __float_as_uint(total - w[i]);
  out[t] = code % 100003;
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 11);
  return report(out, 4096);
}
