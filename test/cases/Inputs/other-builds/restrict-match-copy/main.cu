// Expands one LZ77 match in each thread's window; a match may overlap its own output.
#include "util.h"
__constant__ unsigned char *c_window;
__device__ __noinline__ void copy_match(const unsigned char *from, int to) {
#pragma unroll
  for (int k = 0; k < 8; ++k) c_window[to + k] = from[k];
  c_window[to + 8] = from[7] ^ from[0];
}
__global__ void inflate() {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int to = 32 * t + 16, distance = 1 + t % 12;
  copy_match(c_window + to - distance, to);
}
int main() {
  unsigned char *window, *start = device_input<unsigned char>(8192);
  cudaMalloc(&window, 8192);
  cudaMemcpy(window, start, 8192, cudaMemcpyDeviceToDevice);
  cudaMemcpyToSymbol(c_window, &window, sizeof window);
  inflate<<<2, 128>>>();
  return report(window, 8192);
}
