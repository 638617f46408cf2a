#include "util.h"
void hold(cudaStream_t);
void release();
__constant__ const int *c_in;
__global__ void pairs(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 1; k < 8; ++k) out[t * 8 + k] = c_in[t * 8 + k] + c_in[t * 8 + k - 1];
}
int main(int argc, char **) {
  int *start = device_input<int>(8192), *in, *out;
  cudaMalloc(&in, 32768);
  cudaMalloc(&out, 32768);
  cudaMemcpy(in, start, 32768, cudaMemcpyDeviceToDevice);
  cudaMemset(out, 0, 32768);
  int *other;
  cudaMalloc(&other, 32768);
  cudaMemset(other, 1, 32768);
  cudaMemcpyToSymbol(c_in, &in, sizeof in);
  pairs<<<8, 128>>>(out); // warm up
  cudaDeviceSynchronize();
  cudaStream_t s;
  cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
  hold(s);
  pairs<<<8, 128, 0, s>>>(out);
  cudaMemcpyToSymbol(c_in, &other, sizeof other);
  cudaStreamSynchronize(0);
  release();
  cudaStreamSynchronize(s);
  cudaMemcpy(start, out, 32768, cudaMemcpyDeviceToDevice);
  return report(start, 8192);
}
