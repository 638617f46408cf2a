#include <cstdio>
#include <cuda_runtime.h>

__device__ unsigned arrived;
__global__ void vote(const int *in, int *out, int n) {
  int id = (blockIdx.x * blockDim.x + threadIdx.x) % n;
  int bins[30] = {};
  for (int k = 0; k < 64; ++k) bins[in[(id + k * 7) % n] % 30] += k;
  int r = bins[in[id] % 30];
  // All blocks are resident. The barrier gives up rather than hang the GPU.
  __syncthreads();
  if (threadIdx.x == 0) {
    atomicAdd(&arrived, 1);
    int spins;
    for (spins = 0; spins < 1000000; ++spins)
      if (atomicAdd(&arrived, 0) == gridDim.x) break;
    if (spins == 1000000) atomicExch(&out[n - 1], -1);
  }
  __syncthreads();
  if (blockIdx.x < 8) out[id] = r;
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
  int per_sm, sms;
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_sm, vote, 256, 0);
  vote<<<per_sm * sms, 256>>>(in, out, n);
  int error = cudaGetLastError();
  int late = cudaDeviceSynchronize();
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  unsigned sum = 0;
  for (int i = 0; i < n; ++i) sum = sum * 31 + host[i];
  printf("result %u error %d\n", sum, error ? error : late);
}
