// Memory from a graph's allocation node, used by an ordinary launch.
#include "digits.h"
__global__ void update(int *out) { out[place()] += digit(place()); }
int main() {
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t instance;
  cudaMemAllocNodeParams p = {};
  p.poolProps.allocType = cudaMemAllocationTypePinned;
  p.poolProps.location = {cudaMemLocationTypeDevice, 0};
  p.bytesize = kCount * sizeof(int);
  (void)zeros();
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphAddMemAllocNode(&node, graph, nullptr, 0, &p));
  OK(cudaGraphInstantiate(&instance, graph));
  OK(cudaGraphLaunch(instance, 0));
  int *data = static_cast<int *>(p.dptr);
  OK(cudaMemsetAsync(data, 0, p.bytesize));
  update<<<kBlocks, kThreads>>>(data);
  return wrong("graph memory", data, 1);
}
