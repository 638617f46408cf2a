#include "filters.h"
static __device__ int identity(const int *in, int t) { return in[t]; }
static __device__ int gather(const int *in, int t) {
  __shared__ int tile[2048];
  for (int k = threadIdx.x; k < 2048; k += blockDim.x) tile[k] = in[k];
  __syncthreads();
  return tile[in[t] * 2];
}
__device__ Filter filters[2] = {identity, gather};
