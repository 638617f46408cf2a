// Counts values with a launcher that passes its scratch size through cudaLaunchKernelEx.
#include "util.h"
template <class F> __global__ void __launch_bounds__(128) each(int n, F f) {
  for (int t = blockIdx.x * blockDim.x + threadIdx.x; t < n; t += gridDim.x * blockDim.x) f(t);
}
template <class F> void forall(int n, size_t scratch, F f) {
  cudaLaunchConfig_t config = {dim3(32), dim3(128), scratch};
  cudaLaunchKernelEx(&config, each<F>, n, f);
}
void count(const int *in, int *out, int n) {
  forall(4096, 40 * 1024, [=] __device__(int t) {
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
