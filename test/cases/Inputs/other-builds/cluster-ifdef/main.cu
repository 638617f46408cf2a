#include "util.h"

#ifdef USE_CLUSTERS
__cluster_dims__(2, 1, 1)
#endif
__global__ void rate(const int *in, int *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k + 1;
  int best = bins[in[t] % 24] + bins[t % 24];
  out[t] = best;
}

int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(4096);
  rate<<<32, 128>>>(in, out, 40);
  return report(out, 4096);
}
