#include "util.h"

__global__ void rate(const int *in, int *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k + 1;
  int best = bins[in[t] % 24] + bins[t % 24];
  out[t] = best;
}

static void enqueue(const int *in, int *out, int n) {
  rate<<<16, 128>>>(in, out, n);
}

int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(4096);
#ifdef USE_GRAPH
  // This build has --default-stream per-thread.
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal);
  enqueue(in, out, 40);
  cudaStreamEndCapture(cudaStreamPerThread, &graph);
  cudaGraphInstantiate(&exec, graph);
  cudaGraphLaunch(exec, cudaStreamPerThread);
  cudaGraphNode_t nodes[4];
  size_t count = 4;
  cudaGraphGetNodes(graph, nodes, &count);
  int *second = out + 2048, n = 20;
  void *args[] = {&in, &second, &n};
  for (size_t i = 0; i < count; ++i) {
    cudaKernelNodeParams params;
    cudaGraphKernelNodeGetParams(nodes[i], &params);
    if (params.func != (void *)rate) continue;
    params.kernelParams = args;
    cudaGraphExecKernelNodeSetParams(exec, nodes[i], &params);
  }
  cudaGraphLaunch(exec, cudaStreamPerThread);
#else
  enqueue(in, out, 40);
  enqueue(in, out + 2048, 20);
#endif
  return report(out, 4096);
}
