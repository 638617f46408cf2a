#include "util.h"

__constant__ const int *c_in;
__constant__ int *c_out;
void run_checks();

__global__ void window() {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 8; ++k) c_out[t] += c_in[t + k];
}

int main() {
  int *in, *out;
  cudaMalloc(&in, 8192 * sizeof(int));
  cudaMalloc(&out, 4096 * sizeof(int));
  cudaMemcpy(in, device_input<int>(8192), 8192 * sizeof(int), cudaMemcpyDeviceToDevice);
  cudaMemset(out, 0, 4096 * sizeof(int));
  cudaMemcpyToSymbol(c_in, &in, sizeof in);
  cudaMemcpyToSymbol(c_out, &out, sizeof out);
  window<<<32, 128>>>();
  run_checks();
  return report(out, 4096);
}
