#include <cuda_runtime.h>
// Holds a stream until the host has queued its work, for at most 0.2 s.
static __global__ void gate(volatile int *flag) {
  const long long begin = clock64();
  while (!*flag && clock64() - begin < 300000000) {}
}
static int *flag;
void hold(cudaStream_t stream) {
  cudaMallocHost(&flag, sizeof *flag);
  *flag = 0;
  gate<<<1, 1, 0, stream>>>(flag);
}
void release() { *(volatile int *)flag = 1; }
