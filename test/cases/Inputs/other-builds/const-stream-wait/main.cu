#include "util.h"

__constant__ const int *c_in;
__constant__ int *c_out;

__global__ void prepare(int *size) {
  long long start = clock64();
  while (clock64() - start < 200000000LL) {}
  *size = 4096;
}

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
  int *size;
  cudaMallocHost(&size, sizeof(int));
  *size = 128;
  cudaStream_t side;
  cudaStreamCreate(&side);
  prepare<<<1, 1, 0, side>>>(size);
  // These copies are in the default stream, so they wait for the side stream.
  cudaMemcpyToSymbol(c_in, &in, sizeof in);
  cudaMemcpyToSymbol(c_out, &out, sizeof out);
  window<<<*size / 128, 128>>>();
  return report(out, 4096);
}
