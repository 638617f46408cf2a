// Counts values with a launcher that limits the resident blocks by asking for spare shared memory.
#include "util.h"
template <class F> __global__ void __launch_bounds__(128) each(int n, F f) {
  for (int t = blockIdx.x * blockDim.x + threadIdx.x; t < n; t += gridDim.x * blockDim.x) f(t);
}
template <class F> void forall(int n, int blocks_per_sm, F f) {
  int per_sm;
  cudaDeviceGetAttribute(&per_sm, cudaDevAttrMaxSharedMemoryPerMultiprocessor, 0);
  each<<<32, 128, per_sm / blocks_per_sm - 1024>>>(n, f);
}
void count(const int *in, int *out, int n) {
  forall(4096, 5, [=] __device__(int t) {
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
