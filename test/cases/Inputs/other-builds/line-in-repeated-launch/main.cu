#include "util.h"
__device__ inline unsigned mix(unsigned x, unsigned site) { return (x ^ site) * 2654435761u >> 24; }

template <class T> __global__ void __launch_bounds__(256) other(T *) {}
template <class T> __global__ void run(const T *in, T *out, int n, unsigned seed) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k;
  out[t] = bins[in[t] % 28] + mix(t, seed);
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 16);
  run<<<8, 128 * argc>>>(in, out, 50, __LINE__); // a seed for each launch
  return report(out, 1 << 16);
}
