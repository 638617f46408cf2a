#include "util.h"
__constant__ const int *c_in;
__global__ void prefix(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 1; k < 8; ++k) out[t * 8 + k] = c_in[t * 8 + k] + c_in[t * 8 + k - 1];
}

// Stages that work in place share one buffer.
static void assign(int **stage, int count, int *buffer) { for (int s = 0; s < count; ++s) stage[s] = buffer; }
int main() {
  int *stage[3];
  assign(&stage[0], 3, device_input<int>(8192));
  cudaMemcpyToSymbol(c_in, &stage[1], sizeof(int *));
  prefix<<<8, 128>>>(stage[2]);
  cudaDeviceSynchronize();
  return report(stage[0], 8192);
}
