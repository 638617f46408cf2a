// Counts values under a policy whose block size the build may raise to a minimum.
#include "util.h"
#ifndef MIN_BLOCK
#define MIN_BLOCK 64
#endif
template <int Threads, class F> __global__ void __launch_bounds__(Threads) each(int n, F f) {
  for (int t = blockIdx.x * blockDim.x + threadIdx.x; t < n; t += gridDim.x * blockDim.x) f(t);
}
template <int Wanted, class F> void forall(int n, F f) {
  constexpr int threads = Wanted < MIN_BLOCK ? MIN_BLOCK : Wanted;
  each<threads><<<8, threads>>>(n, f);
}
void count(const int *in, int *out, int n) {
  forall<128>(4096, [=] __device__(int t) {
    int bins[32] = {};
    for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
    int best = bins[in[t] % 32] + 3 * bins[in[t + 1] % 32];
    out[t] = best;
  });
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count(in, out, 100);
  return report(out, 4096);
}
