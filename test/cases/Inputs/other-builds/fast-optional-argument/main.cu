// Counts values with a kernel that has one more parameter with a default in another build.
#include "util.h"
__global__ void count(const int *in, int *out, int n = 60) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
    int bins[32] = {};
    for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
    int best = bins[in[t] % 32] + 3 * bins[in[t + 1] % 32];
  out[t] = best;
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out
#ifndef DEFAULT_WINDOW
    , 100
#endif
  );
  return report(out, 4096);
}
