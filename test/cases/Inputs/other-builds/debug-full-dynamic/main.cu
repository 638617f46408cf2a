#include <cstdio>
#include <cuda_runtime.h>

__global__ void vote(const int *in, int *out, int n, int cached) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  extern __shared__ int tile[];
  for (int i = threadIdx.x; i < cached; i += blockDim.x) tile[i] = in[i % n];
  __syncthreads();
  int bins[24] = {};
  for (int k = 0; k < 64; ++k) bins[in[(id + k * 7) % n] % 24] += k;
  int r = bins[in[id] % 24];
  r += tile[r % cached];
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
  cudaDeviceProp prop;
  cudaGetDeviceProperties(&prop, 0);
  size_t bytes = prop.sharedMemPerBlock;
  vote<<<n / 128, 128, bytes>>>(in, out, n, int(bytes / sizeof(int)));
  int error = cudaGetLastError();
  int late = cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) sum = sum * 31 + host[i];
  printf("result %u error %d\n", sum, error ? error : late);
}
