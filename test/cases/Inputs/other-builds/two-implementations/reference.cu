#include "vote.cuh"
#ifdef REFERENCE_KERNELS
__global__ void vote(const int *in, int *out, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  int r = 0;
  for (int k = 0; k < 64; ++k)
    if (in[(id + k * 7) % n] % 24 == in[id] % 24) r += k;
  out[id] = r;
}
#endif
