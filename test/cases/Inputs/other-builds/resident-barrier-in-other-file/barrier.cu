#include "barrier.h"
__device__ bool grid_barrier(unsigned *arrived) {
  bool met = true;
  if (threadIdx.x == 0) {
    atomicAdd(arrived, 1);
    const long long start = clock64();
    while (!(met = atomicAdd(arrived, 0) == gridDim.x) && clock64() - start < 500000000) {}
  }
  return __syncthreads_and(met);
}
