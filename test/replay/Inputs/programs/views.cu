// Ways to an array that frameworks use: a view with a host pointer beside it, an array of
// pointers in a parameter, a table of structs, a list, a call that stays, and a library's kernels.
#include "digits.h"
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
struct View { void *record; int *data; int rows, columns; };
struct Many { int *arrays[40]; int count, first; };
struct Node { Node *next; int *data; };
__global__ void in_view(View v) { v.data[place()] += digit(place()); }
__global__ void in_many(Many m) { m.arrays[m.first + blockIdx.x % m.count][place()] += digit(place()); }
__global__ void in_table(const View *table) { table[blockIdx.x % 2].data[place()] += digit(place()); }
__global__ void in_list(Node *n) { for (; n; n = n->next) n->data[place()] += digit(place()); }
__device__ __noinline__ void add(View &v, int i) { v.data[i] += digit(i); }
__global__ void in_call(View v) { add(v, place()); }
__global__ void staged(int *out) {
  extern __shared__ int stage[];
  stage[threadIdx.x] = digit(place());
  out[place()] += stage[threadIdx.x];
}
struct Add { int *out; __device__ void operator()(int i) const { out[i] += digit(i); } };
int main() {
  int *out = zeros();
  View view = {nullptr, out, 3, 4}, *table, both[2] = {view, view};
  OK(cudaMalloc(&table, sizeof both) | cudaMemcpy(table, both, sizeof both, cudaMemcpyDefault));
  Node *list;
  OK(cudaMalloc(&list, 2 * sizeof(Node)));
  Node nodes[2] = {{list + 1, out}, {nullptr, out}};
  OK(cudaMemcpy(list, nodes, sizeof nodes, cudaMemcpyDefault));
  view.record = malloc(64);
  in_view<<<kBlocks, kThreads>>>(view);
  in_many<<<kBlocks, kThreads>>>({{out, out}, 2, 0});
  in_table<<<kBlocks, kThreads>>>(table);
  in_list<<<kBlocks, kThreads>>>(list);
  in_call<<<kBlocks, kThreads>>>({nullptr, out, 3, 4});
  staged<<<kBlocks, kThreads, 3000>>>(out);
  thrust::for_each_n(thrust::device, thrust::counting_iterator<int>(0), kCount, Add{out});
  return wrong("views", out, 8);
}
