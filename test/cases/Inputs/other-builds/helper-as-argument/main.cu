#include "util.h"

static __device__ int score(const int *in, int t, int n) {
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k + 1;
  int best = bins[in[t] % 24] + bins[t % 24];
  return best;
}

__global__ void rate(const int *in, int *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = score(in, t, n);
}

#ifdef SMOOTH
template <class F>
__device__ int smoothed(F f, const int *in, int t, int n) {
  return (f(in, t, n) + f(in, t + 1, n)) / 2;
}
__global__ void smooth(const int *in, int *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] += smoothed(score, in, t, n);
}
#endif

int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(4096);
  rate<<<32, 128>>>(in, out, 40);
#ifdef SMOOTH
  smooth<<<32, 128>>>(in, out, 40);
#endif
  return report(out, 4096);
}
