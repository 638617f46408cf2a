#include "util.h"
#include "crowd.cuh"
__global__ void exchange(int *v, int *out, int *ready, bool receives) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (receives) {
    const long long start = clock64();
    while (atomicAdd(ready, 0) == 0 && clock64() - start < 500000000) {}
    crowd<64>(v + t * 64);
    out[4096 + t] = 1000 * atomicAdd(ready, 0);
  }
  out[t + 256 * receives] += t;
  if (!receives && t == 0) atomicExch(ready, 1);
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 16);
  int *ready = device_zeros<int>(1);
  cudaStream_t a, b;
  cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&b, cudaStreamNonBlocking);
  cudaDeviceSynchronize();
  exchange<<<1, 256, 0, a>>>(in, out, ready, true);
  exchange<<<1, 256, 0, b>>>(in, out, ready, false);
  return report(out, 1 << 16);
}
