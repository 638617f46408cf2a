// Reads from one of two rows, as a condition that the build defines says.
#include "util.h"
#ifdef USE_OPTIONAL
#include <cuda/std/optional>
__device__ cuda::std::optional<int> hit(int x) { if (x % 3) return x; return {}; }
#else
__device__ bool hit(int x) { return x % 3; }
#endif
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int a[4], b[4];
  for (int k = 0; k < 4; ++k) { a[k] = in[t + k]; b[k] = in[t + 2 * k + n]; }
  const int *p = hit(in[t]) ? a : b;
  out[t] = p[0] + 2 * p[1] + 3 * p[2] + 4 * p[3];
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
