#include "util.h"
__constant__ const int *c_in;
__global__ void pairs(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 1; k < 8; ++k) out[t * 8 + k] = c_in[t * 8 + k] + c_in[t * 8 + k - 1];
}
// The latest field, which host and device code can both find.
__managed__ int *latest;
int main(int argc, char **) {
  int *start = device_input<int>(8192), *in, *out;
  cudaMalloc(&in, 32768);
  cudaMalloc(&out, 32768);
  cudaMemcpy(in, start, 32768, cudaMemcpyDeviceToDevice);
  cudaMemcpy(out, start, 32768, cudaMemcpyDeviceToDevice);
  latest = in;
  cudaMemcpyToSymbol(c_in, &latest, sizeof latest);
  pairs<<<8, 128>>>(out);
  cudaMemcpyToSymbol(latest, &out, sizeof out); // in stream order, behind the kernel
  cudaDeviceSynchronize();
  cudaMemcpyToSymbol(c_in, &latest, sizeof latest);
  pairs<<<8, 128>>>(out);
  cudaMemcpy(start, out, 32768, cudaMemcpyDeviceToDevice);
  return report(start, 8192);
}
