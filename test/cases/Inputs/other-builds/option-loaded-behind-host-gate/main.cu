#include "util.h"
#include "crowd.cuh"
// Holds the stream until the host has queued all the work, as benchmarks do.
__global__ void gate(volatile int *go, int *out) {
  const long long start = clock64();
  while (*go == 0 && clock64() - start < 500000000) {}
  out[0] += 1000 * *go;
}
__global__ void step(int *v, int *out, bool shuffle) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (shuffle) crowd<64>(v + t * 64);
  out[t] += v[t * 64];
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 16);
  int *go;
  cudaHostAlloc(&go, sizeof(int), cudaHostAllocMapped);
  *go = 1;
  gate<<<1, 1>>>(go, out);
  step<<<1, 256>>>(in, out, true); // warm up
  cudaDeviceSynchronize();
  *(volatile int *)go = 0;
  gate<<<1, 1>>>(go, out);
  for (int k = 0; k < 4; ++k) step<<<1, 256>>>(in, out, false);
  *(volatile int *)go = 1;
  return report(out, 1 << 16);
}
