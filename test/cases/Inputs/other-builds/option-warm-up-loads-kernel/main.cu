#include "util.h"
#include "crowd.cuh"
__global__ void consume(volatile int *ready, int *out) {
  const long long start = clock64();
  while (*ready == 0 && clock64() - start < 500000000) {}
  out[4096] = 1000 * *ready;
}
__global__ void produce(int *v, int *out, int *ready, bool shuffle) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (shuffle) crowd<64>(v + t * 64);
  out[t] += v[t * 64];
  if (t == 0) atomicExch(ready, 1);
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 16), *out = device_zeros<int>(1 << 16);
  int *ready = device_zeros<int>(1);
  cudaStream_t a, b;
  cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&b, cudaStreamNonBlocking);
  cudaDeviceSynchronize();
  // A warm-up launch loads the producer before anything waits for it.
  produce<<<1, 256>>>(in, out, ready, true);
  cudaMemset(ready, 0, sizeof(int));
  cudaDeviceSynchronize();
  consume<<<1, 1, 0, a>>>(ready, out);
  produce<<<1, 256, 0, b>>>(in, out, ready, false);
  return report(out, 1 << 16);
}
