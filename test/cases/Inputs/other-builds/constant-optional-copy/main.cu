#include <cstdio>
#include <cuda_runtime.h>

__constant__ const int *c_mask;
__global__ void accumulate(const int *in, int *out, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (c_mask == nullptr) { out[id] = in[id]; return; }
  for (int k = 0; k < 8; ++k) out[id] += c_mask[id] * (k + 1);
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
  int *mask;
  cudaMalloc(&mask, sizeof host);
  cudaMemcpy(mask, host, sizeof host, cudaMemcpyHostToDevice);
#ifndef NO_MASK
  cudaMemcpyToSymbol(c_mask, &mask, sizeof mask);
#endif
  accumulate<<<n / 128, 128>>>(in, out, n);
  int error = cudaGetLastError();
  int late = cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) sum = sum * 31 + host[i];
  printf("result %u error %d\n", sum, error ? error : late);
}
