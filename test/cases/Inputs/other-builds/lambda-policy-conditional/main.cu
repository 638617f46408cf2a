// Counts values under a policy that a configuration constant selects.
#include "util.h"
#include <type_traits>
#ifndef BIG_GPU
#define BIG_GPU 0
#endif
template <int Threads, class F> __global__ void __launch_bounds__(Threads) each(int n, F f) {
  for (int t = blockIdx.x * blockDim.x + threadIdx.x; t < n; t += gridDim.x * blockDim.x) f(t);
}
template <int N> struct Exec { static constexpr int threads = N; };
template <class Policy, class F> void forall(Policy, int n, F f) { each<Policy::threads><<<8, Policy::threads>>>(n, f); }
using CountExec = std::conditional_t<BIG_GPU, Exec<256>, Exec<128>>;
void count(const int *in, int *out, int n) {
  forall(CountExec{}, 4096, [=] __device__(int t) {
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
