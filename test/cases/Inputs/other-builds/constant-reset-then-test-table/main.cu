#include "util.h"
__constant__ const int *c_bias; // optional
__global__ void add(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 8; ++k) out[t * 8 + k] += c_bias ? c_bias[t] + c_bias[t + 1] : 1;
}
static int plain_case() {
  int *out;
  cudaMalloc(&out, 32768);
  cudaMemset(out, 0, 32768);
  add<<<8, 128>>>(out);
  int *copy = device_zeros<int>(8192);
  cudaMemcpy(copy, out, 32768, cudaMemcpyDeviceToDevice);
  return report(copy, 8192);
}
int main() {
  int *bias;
  cudaMalloc(&bias, 32768);
  cudaMemset(bias, 1, 32768);
  cudaMemcpyToSymbol(c_bias, &bias, sizeof bias);
  plain_case();
  cudaDeviceReset(); // the other cases start from a clean device
  int (*const cases[])() = {plain_case};
  for (auto run : cases) run();
}
