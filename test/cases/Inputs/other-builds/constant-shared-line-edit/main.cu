#include <cstdio>
#include <cuda_runtime.h>

__constant__ const int *c_left, *c_right;
__global__ void accumulate(int *out) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 8; ++k) out[id] += c_left[id] * (k + 1) + c_right[id];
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
  int *ones;
  cudaMalloc(&ones, sizeof host);
  cudaMemset(ones, 0, sizeof host);
  cudaMemcpyToSymbol(c_left, &in, sizeof in);
  cudaMemcpyToSymbol(c_right, &ones, sizeof ones);
  for (int pass = 0; pass < 2; ++pass) {
    accumulate<<<n / 128, 128>>>(out);
    // next pass
  }
  int error = cudaGetLastError();
  int late = cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) sum = sum * 31 + host[i];
  printf("result %u error %d\n", sum, error ? error : late);
}
