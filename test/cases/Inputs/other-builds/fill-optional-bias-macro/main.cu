// Builds a table of offsets with an optional bias, then advances the bias for the next launch.
#include "util.h"
#ifndef USE_BIAS
#define USE_BIAS 0
#endif
__global__ void offsets(int *bias, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int offset[200];
  for (int k = 0; k < n; ++k) offset[k] = 5 * k + t + (USE_BIAS ? bias[t] : 0);
  atomicAdd(&bias[t], n);
  out[t] = offset[t % n];
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  offsets<<<2, 128>>>(in, out, 150);
  return report(out, 256);
}
