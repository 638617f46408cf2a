// Compares the histogram of an item with that of its neighbour, which an inner lambda makes.
#include "util.h"
template <class F> __global__ void __launch_bounds__(128) each(int n, F f) {
  for (int t = blockIdx.x * blockDim.x + threadIdx.x; t < n; t += gridDim.x * blockDim.x) f(t);
}
void count(const int *in, int *out, int n) {
  each<<<32, 128>>>(4096, [=] __device__(int t) {
    int bins[24] = {};
    for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k;
    auto neighbour = [=](int u) {
      int bins[24] = {};
      for (int k = 0; k < n; ++k) bins[in[u + 2 * k] % 24] += 1;
      return bins[in[u] % 24];
    };
    int other = neighbour(t + 7);
    out[t] = other + bins[in[t] % 24];
  });
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count(in, out, 100);
  return report(out, 4096);
}
