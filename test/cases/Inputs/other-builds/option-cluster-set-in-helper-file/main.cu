#include "util.h"
#include "crowd.cuh"
#include <cooperative_groups.h>
void run_in_pairs(const void *kernel);
__global__ void push(int *v, int *out, bool shuffle) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (shuffle) crowd<64>(v + t * 128);
  out[t] += v[t * 128] + 1000 * cooperative_groups::this_cluster().block_rank();
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  run_in_pairs((const void *)push);
  push<<<4, 256>>>(in, out, argc > 1);
  return report(out, 1 << 20);
}
