#include "util.h"
__device__ inline unsigned draw(unsigned x, unsigned site = __builtin_LINE()) { return (x ^ site) * 2654435761u >> 24; }
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k;
  out[t] = bins[in[t] % 28] + draw(t);
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 16);
  run<<<8, 128>>>(in, out, 50);
  return report(out, 1 << 16);
}
