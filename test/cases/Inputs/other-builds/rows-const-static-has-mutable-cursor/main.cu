#include "util.h"
struct Tickets { mutable int next; __device__ int take() const { return next++; } };
__global__ void tally(const int *in, int *out, int n) {
  static const Tickets tickets = {0};
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k;
  out[t] += bins[in[t] % 28];
  if (t == 0) out[4096] += 1000 * tickets.take();
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  tally<<<8, 128>>>(in, out, 50);
  cudaLaunchConfig_t config = {};
  config.gridDim = 8;
  config.blockDim = 128;
  cudaLaunchKernelEx(&config, tally, (const int *)in, out, 50);
  return report(out, 1 << 20);
}
