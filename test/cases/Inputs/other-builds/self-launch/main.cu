#include "util.h"

__global__ void refine(const int *in, int *out, int n, int depth) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k + 1;
  int best = bins[in[t] % 24] + bins[t % 24];
  out[t] = best;
#ifdef USE_CDP
  if (t == 0 && depth > 0) refine<<<8, 128>>>(in, out + 1024, n / 2, depth - 1);
#endif
}

int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(4096);
#ifdef USE_CDP
  refine<<<8, 128>>>(in, out, 40, 3);
#else
  for (int level = 0; level < 4; ++level)
    refine<<<8, 128>>>(in, out + 1024 * level, 40 >> level, 0);
#endif
  return report(out, 4096);
}
