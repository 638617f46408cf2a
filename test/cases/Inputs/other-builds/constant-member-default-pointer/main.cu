#include "util.h"
__constant__ const int *c_in;
int *g_frame;
struct Pass { int *to = g_frame; int rounds = 1; };
__global__ void prefix(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 1; k < 8; ++k) out[t * 8 + k] = c_in[t * 8 + k] + c_in[t * 8 + k - 1];
}
int main() {
  int *a, *b, *out, *in = device_input<int>(16384);
  cudaMalloc(&a, 32768);
  cudaMalloc(&b, 32768);
  cudaMalloc(&out, 32768);
  cudaMemcpy(a, in, 32768, cudaMemcpyDeviceToDevice);
  cudaMemcpy(b, in + 8192, 32768, cudaMemcpyDeviceToDevice);
  cudaMemset(out, 0, 32768);
  cudaMemcpy(out, a, 32768, cudaMemcpyDeviceToDevice);
  g_frame = out;
  cudaMemcpyToSymbol(c_in, &out, sizeof out);
  Pass passes[2] = {{b, 2}};
  prefix<<<8, 128>>>(passes[0].to);
  prefix<<<8, 128>>>(passes[1].to);
  return report(out, 8192);
}
