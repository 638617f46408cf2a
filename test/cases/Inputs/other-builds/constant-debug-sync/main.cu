#include <cstdio>
#include <cuda_runtime.h>

__constant__ const int *c_source;
__global__ void checksum(const int *in, int n, int *total) {
  int s = 0;
  for (int pass = 0; pass < 500; ++pass)
    for (int i = 0; i < n; ++i) s = (s * 3 + in[i]) % 1009;
  *total = s + 1;
}
__global__ void accumulate(int *out, int offset) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 8; ++k) out[id] += c_source[id] * (k + 1) + offset;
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
  int *total;
  cudaMallocHost(&total, sizeof(int));
  *total = 0;
  checksum<<<1, 1>>>(in, n, total);
#ifndef NDEBUG
  cudaDeviceSynchronize();
#endif
  // A blocking copy, so the checksum is there afterwards.
  cudaMemcpyToSymbol(c_source, &in, sizeof in);
  int offset = *total;
  accumulate<<<n / 128, 128>>>(out, offset);
  int error = cudaGetLastError();
  int late = cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) sum = sum * 31 + host[i];
  printf("result %u error %d\n", sum, error ? error : late);
}
