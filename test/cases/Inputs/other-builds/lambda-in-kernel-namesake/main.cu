// Compares two histograms, one made in a kernel and one in its lambda.
#include "util.h"
__global__ void count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
    int bins[24] = {};
    for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k;
    auto neighbour = [=](int u) {
      int bins[24] = {};
      for (int k = 0; k < n; ++k) bins[in[u + 2 * k] % 24] += 1;
      return bins[in[u] % 24];
    };
    int other = neighbour(t + 7);
    out[t] = other + bins[in[t] % 24];
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
