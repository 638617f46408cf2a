// Graphs with branches, copies and a host node, which are then changed in both ways.
#include "digits.h"
__global__ void captured(int *out) { out[place()] += digit(place()); }
__global__ void branch(int *out) { out[place()] += digit(place()); }
__global__ void moved(int *out) { out[place()] += digit(place()); }
__global__ void updated(int *out) { out[place()] += digit(place()); }
__global__ void allocating(int *out) { out[place()] += digit(place()); }
static int calls;
static void CUDA_CB count(void *) { ++calls; }
static cudaStream_t stream, side;
template <typename Work> cudaGraph_t capture(Work work) {
  cudaGraph_t graph;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  work();
  OK(cudaStreamEndCapture(stream, &graph));
  return graph;
}
static void launch(cudaGraphExec_t instance, int times) {
  while (times--) OK(cudaGraphLaunch(instance, stream));
}
int main() {
  int *a = zeros(), *b = zeros(), *c = zeros(), *d = zeros(), *e = zeros(), *f = zeros(), *g = zeros(), *h = zeros();
  cudaEvent_t fork, join;
  cudaGraphExec_t instance;
  OK(cudaStreamCreate(&stream) | cudaStreamCreate(&side) | cudaEventCreate(&fork) | cudaEventCreate(&join));
  cudaGraph_t graph = capture([&] {
    captured<<<kBlocks, kThreads, 0, stream>>>(a);
    OK(cudaEventRecord(fork, stream) | cudaStreamWaitEvent(side, fork));
    branch<<<kBlocks, kThreads, 0, side>>>(b);
    captured<<<kBlocks, kThreads, 0, stream>>>(a);
    OK(cudaEventRecord(join, side) | cudaStreamWaitEvent(stream, join));
    OK(cudaLaunchHostFunc(stream, count, nullptr));
    OK(cudaMemcpyAsync(c, a, kCount * sizeof(int), cudaMemcpyDefault, stream));
  });
  OK(cudaGraphInstantiate(&instance, graph) | cudaGraphDestroy(graph));
  launch(instance, 20);

  graph = capture([&] { moved<<<kBlocks, kThreads, 0, stream>>>(d); });
  OK(cudaGraphInstantiate(&instance, graph));
  launch(instance, 2);
  cudaGraphNode_t node;
  size_t one = 1;
  void *arguments[] = {&e};
  cudaKernelNodeParams p = {(void *)moved, kBlocks, kThreads, 0, arguments};
  OK(cudaGraphGetNodes(graph, &node, &one) | cudaGraphExecKernelNodeSetParams(instance, node, &p));
  launch(instance, 3);

  OK(cudaGraphInstantiate(&instance, capture([&] { updated<<<kBlocks, kThreads, 0, stream>>>(f); })));
  launch(instance, 2);
  cudaGraphExecUpdateResultInfo info;
  OK(cudaGraphExecUpdate(instance, capture([&] { updated<<<kBlocks, kThreads, 0, stream>>>(g); }), &info));
  launch(instance, 3);

  OK(cudaGraphInstantiate(&instance, capture([&] {
    void *scratch;
    OK(cudaMallocAsync(&scratch, 64, stream));
    allocating<<<kBlocks, kThreads, 0, stream>>>(h);
    OK(cudaFreeAsync(scratch, stream));
  })));
  launch(instance, 2);
  return wrong("captured", c, 40) | wrong("branch", b, 20) | wrong("before", d, 2) | wrong("moved", e, 3) |
         wrong("old", f, 2) | wrong("updated", g, 3) | wrong("allocating", h, 2) | (calls != 20);
}
