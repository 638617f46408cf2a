// The cluster size is a function attribute.
#include "digits.h"
#include <cooperative_groups.h>
__global__ void clustered(int *out) {
  out[place()] += digit(place()) * cooperative_groups::this_cluster().num_blocks();
}
int main() {
  int *out = zeros();
  OK(cudaFuncSetAttribute(clustered, cudaFuncAttributeRequiredClusterWidth, 2));
  OK(cudaFuncSetAttribute(clustered, cudaFuncAttributeRequiredClusterHeight, 1));
  OK(cudaFuncSetAttribute(clustered, cudaFuncAttributeRequiredClusterDepth, 1));
  clustered<<<kBlocks, kThreads>>>(out);
  OK(cudaGetLastError());
  return wrong("cluster", out, 2);
}
