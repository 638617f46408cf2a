// A function gives the block size. The later edit makes it try the sizes in turn.
#include "util.h"
__global__ void count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k + 1;
  out[t] += bins[in[t] % 28];
}
static int block_size() { return 128; }
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  for (int pass = 0; pass < 3; ++pass) count<<<4, block_size()>>>(in, out, 50);
  return report(out, 65536);
}
