#include "util.h"
__constant__ const int *c_in;
__device__ int *workspace() {
  static int cells[8192];
  return cells;
}
__global__ void locate(int **where) { *where = workspace(); }
__global__ void copy(int *to, const int *from) { to[blockIdx.x * 128 + threadIdx.x] = from[blockIdx.x * 128 + threadIdx.x]; }
__global__ void scan() {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 1; k < 8; ++k) workspace()[t * 8 + k] = c_in[t * 8 + k] + c_in[t * 8 + k - 1];
}
int main(int argc, char **) {
  int *start = device_input<int>(8192), *in, *out;
  cudaMalloc(&in, 32768);
  cudaMalloc(&out, 32768);
  cudaMemcpy(in, start, 32768, cudaMemcpyDeviceToDevice);
  cudaMemset(out, 0, 32768);
  int **where = device_zeros<int *>(1), *cells;
  locate<<<1, 1>>>(where);
  cudaMemcpy(&cells, where, sizeof cells, cudaMemcpyDeviceToHost);
  copy<<<64, 128>>>(cells, in);
  cudaMemcpyToSymbol(c_in, &cells, sizeof cells);
  scan<<<8, 128>>>();
  copy<<<64, 128>>>(out, cells);
  cudaMemcpy(start, out, 32768, cudaMemcpyDeviceToDevice);
  return report(start, 8192);
}
