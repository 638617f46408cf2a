#include "util.h"
// Each launch site draws from a stream of random numbers of its own.
#define SITE_SEED (7919 * (__COUNTER__ + 1))
template <class T> __global__ void sample(const T *in, T *out, int n, int seed) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  T bins[28] = {};
  for (int k = 0; k < n; ++k) bins[(in[t + k] + seed) % 28] += k + seed % 13;
  out[t] += bins[in[t] % 28];
}
template <class T> void run(const T *in, T *out, int threads) {
  sample<<<8, threads>>>(in, out, 50, SITE_SEED);
  sample<<<8, threads>>>(in, out, 50, SITE_SEED);
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  run(in, out, 128);
  return report(out, 1 << 20);
}
