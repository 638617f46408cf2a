// A ramp from a base. A later commit clamps the base for its second use, behind the loop.
#include "util.h"
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int base = in[t];
  int ramp[160];
  for (int k = 0; k < n; ++k) ramp[k] = base + 3 * k;
  const int pick = in[t + 1] % n;
  out[t] = ramp[pick] + base;
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536);
  int *out = device_zeros<int>(4096);
  run<<<4, 128>>>(in, out, 50);
  return report(out, 4096);
}
