// A lean build leaves the offset out of the settings.
#include "util.h"
struct Pass {
  const int *src;
  int *dst;
#ifndef LEAN
  int offset;
#endif
};
__constant__ Pass c_pass;
__global__ void smooth() {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
#pragma unroll
  for (int x = 1; x < 8; ++x) c_pass.dst[t * 8 + x] = (c_pass.src[t * 8 + x - 1] + 3 * c_pass.src[t * 8 + x]) / 4;
#ifndef LEAN
  c_pass.dst[t * 8] = c_pass.offset;
#endif
}
static void fill(int *to, int n) { cudaMemcpy(to, device_input<int>(n), n * sizeof(int), cudaMemcpyDeviceToDevice); }
int main() {
  int *image, *scratch;
  cudaMalloc(&image, 8192);
  cudaMalloc(&scratch, 8192);
  fill(image, 2048), fill(scratch, 2048);
  Pass pass{image, scratch};
#ifndef LEAN
  pass.offset = 5;
#endif
  cudaMemcpyToSymbol(c_pass, &pass, sizeof pass);
  smooth<<<2, 128>>>();
  return report(scratch, 2048);
}
