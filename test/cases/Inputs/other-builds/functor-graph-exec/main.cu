// Replays a captured step with its option turned on.
#include "util.h"
#include "crowd.cuh"
template <class F> __global__ void __launch_bounds__(256) for_each(F f) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  f(i);
}
struct Op {
  const float *x;
  float *y;
  int *v;
  bool rare;
  __device__ void operator()(int i) const {
    if (rare) {
    crowd<64>(v + i * 128);
  }
  y[i] += x[i];
  }
};

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaGraph_t g;
  cudaGraphExec_t exec;
  Op op{x, y, v, rare};
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  for_each<<<4, 256, 0, s>>>(Op{x, y, v, rare});
  cudaStreamEndCapture(s, &g);
  cudaGraphNode_t node;
  size_t count = 1;
  cudaGraphGetNodes(g, &node, &count);
  cudaKernelNodeParams p;
  cudaGraphKernelNodeGetParams(node, &p);
  cudaGraphInstantiate(&exec, g, 0);
  cudaGraphLaunch(exec, s);
  op.rare = true;
  void *params[] = {&op};
  p.kernelParams = params;
  cudaGraphExecKernelNodeSetParams(exec, node, &p);
  cudaGraphLaunch(exec, s);
  return report(y, 1024);
}
