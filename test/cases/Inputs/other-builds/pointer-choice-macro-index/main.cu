// Reads from one of two rows with an index that a macro lays out.
#include "util.h"
#ifdef REVERSED
#define AT(p, k) p[3 - (k)]
#else
#define AT(p, k) p[k]
#endif
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int a[4], b[4];
  for (int k = 0; k < 4; ++k) { a[k] = in[t + k]; b[k] = in[t + 2 * k + n]; }
  const int *p = in[t] % 3 ? a : b;
  out[t] = AT(p, 0) + 2 * AT(p, 1) + 3 * AT(p, 2) + 4 * AT(p, 3);
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
