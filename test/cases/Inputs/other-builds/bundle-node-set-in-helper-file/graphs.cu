#include "graphs.h"
#include <vector>
void set_argument(cudaGraph_t graph, int index, const void *value, int count) {
  cudaGraphNode_t node;
  size_t nodes = 1;
  cudaGraphGetNodes(graph, &node, &nodes);
  cudaKernelNodeParams params;
  cudaGraphKernelNodeGetParams(node, &params);
  std::vector<void *> arguments(params.kernelParams, params.kernelParams + count);
  arguments[index] = const_cast<void *>(value);
  params.kernelParams = arguments.data();
  cudaGraphKernelNodeSetParams(node, &params);
}
