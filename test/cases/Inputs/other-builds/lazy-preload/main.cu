#include "util.h"

// Runs beside the producer. It gives up after two seconds.
__global__ void consume(int *ready, int *status) {
  long long start = clock64();
  while (atomicAdd(ready, 0) == 0)
    if (clock64() - start > 4000000000LL) return;
  *status = 1000000;
}

__global__ void produce(const int *in, int *out, int *ready, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k + 1;
  int best = bins[in[t] % 24] + bins[t % 24];
  out[t] = best;
  __threadfence();
  if (t == 0) atomicExch(ready, 1);
}

int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(4096);
  int *ready = device_zeros<int>(1);
  // Kernels that run side by side have to be loaded first (CUDA guide, "Lazy Loading").
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, consume);
  cudaFuncGetAttributes(&attributes, produce);
  cudaStream_t a, b;
  cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&b, cudaStreamNonBlocking);
  cudaDeviceSynchronize();
  consume<<<1, 1, 0, a>>>(ready, out + 4095);
  produce<<<16, 128, 0, b>>>(in, out, ready, 40);
  return report(out, 4096);
}
