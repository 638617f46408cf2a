// Lets the two blocks of a cluster add up each other's values through global memory.
#include "util.h"
#include <cooperative_groups.h>
__constant__ int *c_mail;
__global__ void __cluster_dims__(2, 1, 1) exchange() {
  auto cluster = cooperative_groups::this_cluster();
  const int t = blockIdx.x * 64 + threadIdx.x, partner = t ^ 64;
#pragma unroll
  for (int round = 0; round < 4; ++round) {
    const int theirs = c_mail[partner];
    cluster.sync();
    c_mail[t] += theirs + round;
    cluster.sync();
  }
}
int main() {
  int *mail, *start = device_input<int>(256);
  cudaMalloc(&mail, 256 * sizeof(int));
  cudaMemcpy(mail, start, 256 * sizeof(int), cudaMemcpyDeviceToDevice);
  cudaMemcpyToSymbol(c_mail, &mail, sizeof mail);
  exchange<<<4, 64>>>();
  return report(mail, 256);
}
