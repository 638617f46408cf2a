#include "util.h"
constexpr int N = 128; // threads in a block
template <int N> __global__ void tally(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[N] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % N] += k;
  out[t] = bins[in[t] % N];
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  tally<48><<<8, N>>>(in, out, 50);
  return report(out, 1 << 20);
}
