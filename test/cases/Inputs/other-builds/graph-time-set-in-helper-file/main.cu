// A graph is captured at time 0. A helper in another file sets the time of each replay.
#include "util.h"
#include "replay.h"
static __global__ void render(float *out, float seconds) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] += sinf(2764.6f * seconds + 0.06f * threadIdx.x) + 0.5f * cosf(5529.2f * seconds + 0.12f * threadIdx.x);
}

int main() {
  float *out = device_zeros<float>(1024);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaGraph_t graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  render<<<8, 128, 0, stream>>>(out, 0.0f);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph, 0);
  for (float seconds = 0; seconds < 90; seconds += 30) {
    void *arguments[] = {&out, &seconds};
    replay(graph, exec, arguments, stream);
  }
  return report(out, 1024);
}
