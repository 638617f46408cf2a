#include "util.h"

__constant__ int *c_rows;
__constant__ const int *c_samples;
__shared__ int *cursor[64];
__device__ int append(int t, int v) {
  const int before = c_rows[t * 8];
  *cursor[threadIdx.x] += v;
  return c_rows[t * 8] - before;
}
__global__ void run(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  cursor[threadIdx.x] = c_rows + t * 8 + c_samples[t] % 2;
  for (int k = 0; k < 8; ++k) out[t] += append(t, c_samples[t] + k);
}

int main(int argc, char **) {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  int *first, *second, *sums;
  cudaMalloc(&first, 16384);
  cudaMalloc(&second, 16384);
  cudaMalloc(&sums, 16384);
  cudaMemcpy(first, in, 16384, cudaMemcpyDeviceToDevice);
  cudaMemcpy(second, in + 4096, 16384, cudaMemcpyDeviceToDevice);
  cudaMemset(sums, 0, 16384);
  cudaMemcpyToSymbol(c_rows, &first, sizeof first);
  cudaMemcpyToSymbol(c_samples, &second, sizeof second);
  run<<<4, 64>>>(sums);
  cudaMemcpy(out, sums, 16384, cudaMemcpyDeviceToDevice);
  return report(out, 4096);
}
