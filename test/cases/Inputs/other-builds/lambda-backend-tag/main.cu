// Counts values through a launcher that dispatches on the backend of the build.
#include "util.h"
struct Narrow {};
struct Wide {};
#ifdef WIDE
using Backend = Wide;
#else
using Backend = Narrow;
#endif
template <class F> __global__ void __launch_bounds__(128) each(int n, F f) {
  for (int t = blockIdx.x * blockDim.x + threadIdx.x; t < n; t += gridDim.x * blockDim.x) f(t);
}
template <class F> __global__ void __launch_bounds__(512) each_wide(int n, F f) {
  for (int t = blockIdx.x * blockDim.x + threadIdx.x; t < n; t += gridDim.x * blockDim.x) f(t);
}
template <class F> void launch(Narrow, int n, F f) { each<<<32, 128>>>(n, f); }
template <class F> void launch(Wide, int n, F f) { each_wide<<<8, 512>>>(n, f); }
template <class F> void forall(int n, F f) { launch(Backend{}, n, f); }
void count(const int *in, int *out, int n) {
  forall(4096, [=] __device__(int t) {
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
