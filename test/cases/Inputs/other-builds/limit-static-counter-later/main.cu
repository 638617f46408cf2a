// Two kernels share a helper. The later edit numbers the calls of its first thread.
#include "util.h"
__device__ int rank_of(const int *in, int t, int n) {
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k + 1;
  return bins[in[t] % 24];
}
static __global__ void coarse(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] += rank_of(in, t, n);
}
static __global__ void fine(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] += 2 * rank_of(in + 9, t, n);
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  coarse<<<4, 128>>>(in, out, 50);
  fine<<<4, 256>>>(in, out, 50);
  return report(out, 65536);
}
