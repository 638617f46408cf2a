#include "util.h"
__constant__ const int *c_field;
__global__ void smooth(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 8; ++k) out[t] += c_field[t + k];
}
namespace coarse {
__constant__ const int *c_field;
__global__ void correct(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 4; ++k) out[t] -= c_field[t / 2 + k];
}
void cycle(const int *field, int *out) {
  cudaMemcpyToSymbol(c_field, &field, sizeof field);
  correct<<<8, 128>>>(out);
  smooth<<<8, 128>>>(out);
}
}
int main() {
  int *a, *b, *out, *in = device_input<int>(16384);
  cudaMalloc(&a, 32768);
  cudaMalloc(&b, 32768);
  cudaMalloc(&out, 32768);
  cudaMemcpy(a, in, 32768, cudaMemcpyDeviceToDevice);
  cudaMemcpy(b, in + 8192, 32768, cudaMemcpyDeviceToDevice);
  cudaMemset(out, 0, 32768);
  cudaMemcpyToSymbol(c_field, &a, sizeof a);
  coarse::cycle(b, out);
  return report(out, 8192);
}
