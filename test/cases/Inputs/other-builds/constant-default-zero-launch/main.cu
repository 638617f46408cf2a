#include "util.h"
__constant__ const int *c_weights;
__global__ void weigh(int *out, int offset = 1) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 8; ++k) out[t + offset] += c_weights ? c_weights[t + k] : 1;
}
int main() {
  int *a, *b, *out, *in = device_input<int>(16384);
  cudaMalloc(&a, 32768);
  cudaMalloc(&b, 32768);
  cudaMalloc(&out, 32768);
  cudaMemcpy(a, in, 32768, cudaMemcpyDeviceToDevice);
  cudaMemcpy(b, in + 8192, 32768, cudaMemcpyDeviceToDevice);
  cudaMemset(out, 0, 32768);
  cudaMemcpyToSymbol(c_weights, &a, sizeof a);
  weigh<<<8, 128>>>(out);
  return report(out, 8192);
}
