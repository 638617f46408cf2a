#include "util.h"
__constant__ const int *c_in;
__global__ void pairs(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 1; k < 8; ++k) out[t * 8 + k] = c_in[t * 8 + k] + c_in[t * 8 + k - 1];
}
// Holds the stream until the host has queued all the work, as benchmarks do.
__global__ void gate(volatile int *go) {
  const long long start = clock64();
  while (*go == 0 && clock64() - start < 500000000) {}
}
int main(int argc, char **) {
  int *start = device_input<int>(8192), *in, *out;
  cudaMalloc(&in, 32768);
  cudaMalloc(&out, 32768);
  cudaMemcpy(in, start, 32768, cudaMemcpyDeviceToDevice);
  cudaMemcpy(out, start, 32768, cudaMemcpyDeviceToDevice);
  int *go;
  cudaHostAlloc(&go, sizeof(int), cudaHostAllocMapped);
  *go = 1;
  int *blank;
  cudaMalloc(&blank, 32768);
  cudaMemset(blank, 0, 32768);
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMemcpyToSymbol(c_in, &blank, sizeof blank);
  pairs<<<8, 128>>>(out); // warm up
  gate<<<1, 1>>>(go);
  cudaDeviceSynchronize();
  *(volatile int *)go = 0;
  gate<<<1, 1, 0, stream>>>(go);
  pairs<<<8, 128, 0, stream>>>(out);
  cudaMemcpyToSymbol(c_in, &in, sizeof in);
  cudaStreamSynchronize(0);
  *(volatile int *)go = 1;
  cudaDeviceSynchronize();
  cudaMemcpy(start, out, 32768, cudaMemcpyDeviceToDevice);
  return report(start, 8192);
}
