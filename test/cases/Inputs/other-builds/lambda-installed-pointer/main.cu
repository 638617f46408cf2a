// Installs a scoring lambda in a set-up kernel and calls it from a second kernel.
#include "util.h"
__device__ int (*scorer)(const int *, int, int);
static __global__ void install(const int *in, int *out, int n) {
  auto score = [](const int *in, int t, int n) {
    int bins[32] = {};
    for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
    int best = bins[in[t] % 32] + 3 * bins[in[t + 1] % 32];
    return best;
  };
  scorer = score;
  out[4095] = score(in, 0, n);
}
static __global__ void apply(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = scorer(in, t, n);
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  install<<<1, 1>>>(in, out, 100);
  apply<<<16, 128>>>(in, out, 100);
  return report(out, 4096);
}
