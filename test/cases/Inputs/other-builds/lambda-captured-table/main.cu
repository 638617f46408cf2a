#include "util.h"
template <class F> __global__ void for_each(F f) { f(blockIdx.x * blockDim.x + threadIdx.x); }
template <class F> __host__ __device__ void parallel_for(F f) {
#ifdef __CUDA_ARCH__
  f(blockIdx.x * blockDim.x + threadIdx.x);
#else
  for_each<<<4, 64>>>(f);
#endif
}
__host__ __device__ inline void remap(const int *in, int *out) {
  const int code[24] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3, 2, 3, 8, 4, 6, 2, 6, 4};
  parallel_for([=] __host__ __device__(int t) { out[t] += code[in[t] % 24]; });
}
__global__ void run(int *in, int *out, int) { remap(in, out); }
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100);
  remap(in, out);
  return report(out, 256);
}
