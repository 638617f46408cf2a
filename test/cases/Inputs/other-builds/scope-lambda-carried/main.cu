// Keeps the last valid taps across passes and reads them in a lambda.
#include "util.h"
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int taps[24], sum = 0;
  auto dot = [&] { int s = 0; for (int j = 0; j < 24; ++j) s += taps[j] * j; return s; };
  for (int pass = 0; pass < n; ++pass) {
    for (int j = 0; j < 24; ++j)
      if (pass == 0 || in[t + pass + j] % 3) taps[j] = in[t + pass * 24 + j];
    sum = (sum + dot()) % 100003;
  }
  out[t] = sum;
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
