// Smooths each row in place. The settings come from a factory, and are initialised with braces.
#include "util.h"
struct Pass { int width; const int *src; int *dst; };
__constant__ Pass c_pass;
__global__ void smooth() {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
#pragma unroll
  for (int x = 1; x < 8; ++x) c_pass.dst[t * 8 + x] = (c_pass.src[t * 8 + x - 1] + 3 * c_pass.src[t * 8 + x]) / 4;
}
static void fill(int *to, int n) { cudaMemcpy(to, device_input<int>(n), n * sizeof(int), cudaMemcpyDeviceToDevice); }
static Pass in_place(int *image) { return {8, image, image}; }
int main() {
  int *image;
  cudaMalloc(&image, 2048 * sizeof(int));
  fill(image, 2048);
  const Pass pass{in_place(image)};
  cudaMemcpyToSymbol(c_pass, &pass, sizeof pass);
  smooth<<<2, 128>>>();
  return report(image, 2048);
}
