#include "util.h"
__constant__ const int *c_in;
__global__ void pairs(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 1; k < 8; ++k) out[t * 8 + k] = c_in[t * 8 + k] + c_in[t * 8 + k - 1];
}
__global__ void dither(int *out, unsigned seed) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] += (t + seed) * 2654435761u >> 28;
}
int main(int argc, char **) {
  int *start = device_input<int>(8192), *in, *out;
  cudaMalloc(&in, 32768);
  cudaMalloc(&out, 32768);
  cudaMemcpy(in, start, 32768, cudaMemcpyDeviceToDevice);
  cudaMemcpy(out, start, 32768, cudaMemcpyDeviceToDevice);
  cudaMemcpyToSymbol(c_in, &in, sizeof in);
  pairs<<<8, 128>>>(out);
  dither<<<8, 128>>>(out, __LINE__); // a seed for each call
  cudaMemcpy(start, out, 32768, cudaMemcpyDeviceToDevice);
  return report(start, 8192);
}
