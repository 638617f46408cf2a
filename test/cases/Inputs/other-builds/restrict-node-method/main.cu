// Lets one node of each small graph absorb the ranks of its neighbours, itself included.
#include "util.h"
struct Node;
__constant__ Node *c_nodes;
struct Node {
  int rank, edges;
  __device__ void absorb(int first);
};
__device__ void Node::absorb(int first) {
  const int list = edges;
  for (int k = 0; k < 5; ++k) rank += c_nodes[first + (list >> 2 * k & 3)].rank;
}
__global__ void propagate() {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  c_nodes[4 * t + t % 3].absorb(4 * t);
}
int main() {
  Node *nodes;
  int *start = device_input<int>(2048);
  cudaMalloc(&nodes, 1024 * sizeof(Node));
  cudaMemcpy(nodes, start, 1024 * sizeof(Node), cudaMemcpyDeviceToDevice);
  cudaMemcpyToSymbol(c_nodes, &nodes, sizeof nodes);
  propagate<<<2, 128>>>();
  return report(reinterpret_cast<int *>(nodes), 2048);
}
