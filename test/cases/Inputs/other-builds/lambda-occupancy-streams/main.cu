// Draws random samples with one stream for each thread of a grid that just fills the GPU.
#include "util.h"
template <class F> __global__ void __launch_bounds__(128) each(int n, F f) {
  unsigned state = blockIdx.x * blockDim.x + threadIdx.x + 1;
  for (int t = blockIdx.x * blockDim.x + threadIdx.x; t < n; t += gridDim.x * blockDim.x) f(t, state);
}
template <class F> void sample(int n, F f) {
  int blocks, sms;
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, each<F>, 128, 0);
  each<<<blocks * sms, 128>>>(n, f);
}
void count(const int *in, int *out, int n) {
  sample(1 << 20, [=] __device__(int t, unsigned &state) {
    int bins[32] = {};
    for (int k = 0; k < n; ++k) { state = state * 1664525u + 1013904223u; bins[state >> 27] += 1; }
    atomicAdd(&out[t % 4096], bins[in[t % 4096] % 32]);
  });
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count(in, out, 100);
  return report(out, 4096);
}
