// Captures a step, and turns its shuffle on through a graph helper of another file.
#include "util.h"
#include "graphs.h"
#include "crowd.cuh"
struct Push {
  int *v, *out;
  bool shuffle;
  __device__ void operator()(int t) const {
    if (shuffle) crowd<64>(v + t * 128);
    out[t] += v[t * 128] % 1000;
  }
};
template <class F> __global__ void for_each(int n, F f) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t < n) f(t);
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  for_each<<<1, 256, 0, stream>>>(200, Push{in, out, argc > 1});
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&exec, graph, 0);
  cudaGraphLaunch(exec, stream);
  const Push push{in, out, true};
  set_argument(graph, 1, &push, 2);
  cudaGraphInstantiate(&exec, graph, 0);
  cudaGraphLaunch(exec, stream);
  return report(out, 65536);
}
