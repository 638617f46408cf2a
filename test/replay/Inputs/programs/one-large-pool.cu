// One allocation holds 95% of the GPU's memory, and the kernel writes far from its start.
#include "digits.h"
__global__ void deep(int *pool, size_t at) { pool[at + place()] += digit(place()); }
int main() {
  size_t free, total;
  int *pool;
  OK(cudaMemGetInfo(&free, &total));
  size_t count = free / sizeof(int) * 0.95, at = count / 32 * 16;
  OK(cudaMalloc(&pool, count * sizeof(int)));
  OK(cudaMemset(pool, 0, count * sizeof(int)));
  for (int i = 0; i < 3; ++i) deep<<<kBlocks, kThreads>>>(pool, at);
  return wrong("deep", pool + at, 3);
}
