#include <cstdio>
#include <cuda_runtime.h>

constexpr int kPlane = 0;
__constant__ const int *c_planes[2];
__global__ void accumulate(int *out) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 8; ++k) out[id] += c_planes[kPlane][id] * (k + 1);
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
  int *other;
  cudaMalloc(&other, sizeof host);
  cudaMemset(other, 0, sizeof host);
  const int *planes[2];
  planes[0] = in;
  planes[1] = other;
  cudaMemcpyToSymbol(c_planes, planes, sizeof planes);
  accumulate<<<n / 128, 128>>>(out);
  int error = cudaGetLastError();
  int late = cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) sum = sum * 31 + host[i];
  printf("result %u error %d\n", sum, error ? error : late);
}
