#include <cstdio>
#include <cuda_runtime.h>
#ifdef WIDE_BLOCKS
constexpr int kBlock = 256;
#else
constexpr int kBlock = 128;
#endif
__global__ void
#ifndef WIDE_BLOCKS
__launch_bounds__(128, 4)
#endif
vote(const int *in, int *out, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[24] = {};
  for (int k = 0; k < 64; ++k) bins[in[(id + k * 7) % n] % 24] += k;
  int r = bins[in[id] % 24];
  out[id] = r;
}

int main() {
  const int n = 4096;
  int *in, *out;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&out, n * sizeof(int));
  static int host[n];
  for (int i = 0; i < n; ++i) host[i] = (i * 2654435761u >> 12) & 1023;
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, sizeof host);
  vote<<<n / kBlock, kBlock>>>(in, out, n);
  int error = cudaGetLastError();
  int late = cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) sum = sum * 31 + host[i];
  printf("result %u error %d\n", sum, error ? error : late);
}
