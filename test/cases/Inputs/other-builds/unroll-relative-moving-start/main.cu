// Copies a window whose start the loop also moves, and hashes it.
#include "util.h"
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int first = in[t] % 50, last = first + n, w[12] = {};
  for (int i = first; i < last; ++i) {
    w[i - first] += in[i];
    if (in[i] % 4 == 0) ++first;
  }
  int code = first;
  for (int i = 0; i < 12; ++i) code = (code * 31 + w[i]) % 100003;
  out[t] = code;
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 11);
  return report(out, 4096);
}
