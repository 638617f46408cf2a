// Copies views into a work item, and lets the leader thread alone set the block's shared view.
#include "util.h"
struct View {
  int *data;
  long stride[2];
  __host__ __device__ View() {}
  __host__ __device__ View &operator=(const View &other) {
    if (&other != this) {
      data = other.data;
      stride[0] = other.stride[0];
      stride[1] = other.stride[1];
    }
    return *this;
  }
  __device__ int &operator()(int i, int j) const { return data[i * stride[0] + j * stride[1]]; }
};
struct Work {
  View a, b, c;
  __device__ Work(const Work &given, int) { a = given.a; b = given.b; c = given.c; }
};
__constant__ __align__(16) unsigned char c_work[128];
__global__ void step(int n) {
  Work mine(*reinterpret_cast<const Work *>(c_work), 0);
  for (int j = 0; j < n; ++j) mine.c(threadIdx.x, j) = mine.a(threadIdx.x, j) * mine.b(j, threadIdx.x);
}
__global__ void elect(const View *candidates, View *current, int leader) {
  *current = threadIdx.x == leader ? candidates[leader % 3] : *current;
  __syncthreads();
  if (current->data) (*current)(threadIdx.x, 0) += 1;
}
int main() {
  int *in = device_input<int>(4096), *out = device_zeros<int>(1024);
  View views[3];
  for (int k = 0; k < 3; ++k) {
    views[k].data = k == 2 ? out : in + 100 * k;
    views[k].stride[0] = 8;
    views[k].stride[1] = 1;
  }
  cudaMemcpyToSymbol(c_work, views, sizeof views);
  View *candidates = device_zeros<View>(3);
  cudaMemcpy(candidates, views, sizeof views, cudaMemcpyHostToDevice);
  step<<<1, 32>>>(8);
  elect<<<1, 32>>>(candidates, device_zeros<View>(1), 17);
  return report(out, 1024);
}
