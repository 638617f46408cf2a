#include "replay.h"
void replay(cudaGraph_t graph, cudaGraphExec_t exec, void **arguments, cudaStream_t stream) {
  cudaGraphNode_t node;
  size_t count = 1;
  cudaGraphGetNodes(graph, &node, &count);
  cudaKernelNodeParams parameters;
  cudaGraphKernelNodeGetParams(node, &parameters);
  parameters.kernelParams = arguments;
  cudaGraphExecKernelNodeSetParams(exec, node, &parameters);
  cudaGraphLaunch(exec, stream);
  cudaStreamSynchronize(stream);
}
