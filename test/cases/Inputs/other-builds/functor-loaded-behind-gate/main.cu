// A gate holds the stream, for at most 0.3 s, until the host has queued all the work.
#include "util.h"
#include "crowd.cuh"
struct Push {
  int *v, *out;
  bool shuffle;
  __device__ void operator()(int t) const {
    if (shuffle) crowd<64>(v + t * 128);
    out[t] += v[t * 128] % 1000;
  }
};
template <class F> __global__ void for_each(int n, F f) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t < n) f(t);
}
__global__ void gate(volatile int *go, int *out) {
  const long long start = clock64();
  while (*go == 0 && clock64() - start < 500000000) {}
  out[0] += 1000 * *go;
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  int *go;
  cudaHostAlloc(&go, sizeof(int), cudaHostAllocMapped);
  *go = 1;
  gate<<<1, 1>>>(go, out);
  for_each<<<1, 256>>>(200, Push{in, out, argc == 1}); // warm up
  cudaDeviceSynchronize();
  *(volatile int *)go = 0;
  gate<<<1, 1>>>(go, out);
  for (int k = 0; k < 4; ++k) {
    for_each<<<1, 256>>>(200, Push{in, out, argc != 1});
  }
  *(volatile int *)go = 1;
  return report(out, 65536);
}
