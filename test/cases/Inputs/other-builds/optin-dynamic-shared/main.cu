#include <cstdio>
#include <cuda_runtime.h>
constexpr int WINDOW = 36, MOMENTS = 32;
constexpr int kTileBytes = 64 * 1024;
__global__ void centre(const int *in, int *out, int n, int len) {
  extern __shared__ int tile[];
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = threadIdx.x; i < kTileBytes / 4; i += blockDim.x) tile[i] = in[i % n];
  __syncthreads();
  const int *row = tile + threadIdx.x * len;
  unsigned moment[MOMENTS] = {};
  for (int i = 0; i < len; ++i) {
    unsigned power = 1;
    for (int k = 0; k < MOMENTS; ++k) moment[k] += power *= row[i];
  }
  unsigned window[WINDOW], mean = 0, spread = 0;
  for (int i = 0; i < len; ++i) {
    window[i] = row[i + 1];
    mean += window[i];
  }
  mean /= len;
  for (int i = 0; i < len; ++i) spread += window[i] ^ mean;
  for (int k = 0; k < MOMENTS; ++k) spread = spread * spread + moment[k];
  out[id] = spread;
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
  cudaFuncSetAttribute(centre, cudaFuncAttributeMaxDynamicSharedMemorySize, kTileBytes);
  centre<<<n / 256, 256, kTileBytes>>>(in, out, n, 32);
  int error = cudaGetLastError();
  int late = cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) sum = sum * 31 + host[i];
  printf("result %u error %d\n", sum, error ? error : late);
}
