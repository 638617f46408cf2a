// Sums a wave whose phase a structured binding updates.
#include "util.h"
struct Wave { float phase, gain; };
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float phase = in[t] % 7;
  struct { float &phase; } view{phase};
  auto &[moving] = view;
  float sum = 0;
  for (int k = 0; k < n; ++k) { sum += sinf(phase); moving += 4400.0f; }
  out[t] = int(sum * 1000);
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
