// A device function with a frame that one fix removes, and a check of its sums.
#include <cstdio>
#include <cstdlib>
#include <cuda.h>
#include <cuda_runtime.h>
#include <vector>
#define OK(x) do { if (int e_ = (int)(x)) { printf("line %d: error %d\n", __LINE__, e_); exit(3); } } while (0)
constexpr int kThreads = 256, kBlocks = 64, kCount = kThreads * kBlocks;
__device__ int digit(int i) {
  const short digits[16] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3};
  return digits[i & 15];
}
__device__ int place() { return blockIdx.x * blockDim.x + threadIdx.x; }
static int wrong(const char *what, const int *data, int times) {
  static const int d[16] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3};
  std::vector<int> h(kCount);
  OK(cudaDeviceSynchronize());
  OK(cudaMemcpy(h.data(), data, kCount * sizeof(int), cudaMemcpyDefault));
  for (int i = 0; i < kCount; ++i)
    if (h[i] != times * d[i & 15])
      return printf("%s: [%d] is %d, not %d\n", what, i, h[i], times * d[i & 15]), 1;
  return printf("%s: right\n", what), 0;
}
static int *zeros() {
  int *p;
  OK(cudaMalloc(&p, kCount * sizeof(int)));
  OK(cudaMemset(p, 0, kCount * sizeof(int)));
  OK(cudaDeviceSynchronize());
  return p;
}
