#include "util.h"
#include <cooperative_groups.h>
void run_in_pairs(const void *kernel);
__global__ void tally(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k;
  out[t] += bins[in[t] % 28];
  out[t] += 1000 * cooperative_groups::this_cluster().block_rank();
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  run_in_pairs((const void *)tally);
  tally<<<8, 128>>>(in, out, 50);
  return report(out, 1 << 20);
}
