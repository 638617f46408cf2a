#include "util.h"
// The address of an instance identifies a type, without RTTI.
template <class T> __device__ __noinline__ void destroy(void *p) { static_cast<T *>(p)->~T(); }
__device__ void (*owner[2048])(void *);
__global__ void tally(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k;
  out[t] += bins[in[t] % 28];
  struct Partial { int sum; };
  if (owner[t] != &destroy<Partial>) out[t] = 0; // start afresh after another kind of data
  owner[t] = &destroy<Partial>;
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 16);
  tally<<<8, 128>>>(in, out, 50);
  int n = 50;
  void *args[] = {&in, &out, &n};
  cudaLaunchKernel((const void *)tally, 8, 128, args, 0, nullptr);
  return report(out, 1 << 16);
}
