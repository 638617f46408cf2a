#include "util.h"
__constant__ const int *c_in;
__global__ void pairs(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 1; k < 8; ++k) out[t * 8 + k] = c_in[t * 8 + k] + c_in[t * 8 + k - 1];
}
struct Stage { int *buffer; };
struct Filter : Stage { int *buffer; };
int main(int argc, char **) {
  int *start = device_input<int>(8192), *in, *mid, *out;
  cudaMalloc(&in, 32768);
  cudaMalloc(&mid, 32768);
  cudaMalloc(&out, 32768);
  cudaMemcpy(in, start, 32768, cudaMemcpyDeviceToDevice);
  cudaMemset(mid, 0, 32768);
  cudaMemset(out, 0, 32768);
  Filter filter = {{out}, in};
  Stage stage = filter; // the stage works in place
  cudaMemcpy(out, in, 32768, cudaMemcpyDeviceToDevice);
  cudaMemcpyToSymbol(c_in, &stage.buffer, sizeof(int *));
  pairs<<<8, 128>>>(out);
  cudaDeviceSynchronize();
  cudaMemcpy(start, out, 32768, cudaMemcpyDeviceToDevice);
  return report(start, 8192);
}
