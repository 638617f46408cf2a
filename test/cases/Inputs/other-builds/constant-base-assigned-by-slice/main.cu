#include "util.h"
__constant__ const int *c_in;
__global__ void pairs(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 1; k < 8; ++k) out[t * 8 + k] = c_in[t * 8 + k] + c_in[t * 8 + k - 1];
}
struct Source { int *data; };
struct Cached : Source { int *data; }; // the source, and a copy of it
static void bind(Source source) { cudaMemcpyToSymbol(c_in, &source.data, sizeof(int *)); }
int main(int argc, char **) {
  int *start = device_input<int>(8192), *in, *mid, *out;
  cudaMalloc(&in, 32768);
  cudaMalloc(&mid, 32768);
  cudaMalloc(&out, 32768);
  cudaMemcpy(in, start, 32768, cudaMemcpyDeviceToDevice);
  cudaMemset(mid, 0, 32768);
  cudaMemset(out, 0, 32768);
  Cached frame = {{out}, in};
  cudaMemcpy(out, in, 32768, cudaMemcpyDeviceToDevice);
  bind(frame);
  pairs<<<8, 128>>>(out);
  cudaDeviceSynchronize();
  cudaMemcpy(start, out, 32768, cudaMemcpyDeviceToDevice);
  return report(start, 8192);
}
