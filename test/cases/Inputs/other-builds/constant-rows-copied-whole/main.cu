#include "util.h"
#include <cstring>
__constant__ const int *c_in;
__global__ void pairs(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 1; k < 8; ++k) out[t * 8 + k] = c_in[t * 8 + k] + c_in[t * 8 + k - 1];
}
int main(int argc, char **) {
  int *start = device_input<int>(8192), *in, *mid, *out;
  cudaMalloc(&in, 32768);
  cudaMalloc(&mid, 32768);
  cudaMalloc(&out, 32768);
  cudaMemcpy(in, start, 32768, cudaMemcpyDeviceToDevice);
  cudaMemset(mid, 0, 32768);
  cudaMemset(out, 0, 32768);
  int *levels[2][2] = {{mid, mid}, {in, in}}, *in_place[2][2] = {{mid, mid}, {out, out}};
  cudaMemcpy(out, in, 32768, cudaMemcpyDeviceToDevice);
  memcpy(levels[0], in_place[0], sizeof levels);
  cudaMemcpyToSymbol(c_in, &levels[1][0], sizeof(int *));
  pairs<<<8, 128>>>(out);
  cudaDeviceSynchronize();
  cudaMemcpy(start, out, 32768, cudaMemcpyDeviceToDevice);
  return report(start, 8192);
}
