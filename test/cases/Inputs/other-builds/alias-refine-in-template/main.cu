// Smooths an image. A build may add a pass that smooths a preview in place.
#include "util.h"
#ifndef PREVIEW
#define PREVIEW false
#endif
__constant__ const int *c_src;
__constant__ int *c_dst;
__global__ void smooth() {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
#pragma unroll
  for (int x = 1; x < 8; ++x) c_dst[t * 8 + x] = (c_src[t * 8 + x - 1] + 3 * c_src[t * 8 + x]) / 4;
}
static void fill(int *to, int n) { cudaMemcpy(to, device_input<int>(n), n * sizeof(int), cudaMemcpyDeviceToDevice); }
template <bool Preview> int run() {
  int *image;
  cudaMalloc(&image, 2048 * sizeof(int));
  fill(image, 2048);
  int *result;
  cudaMalloc(&result, 2048 * sizeof(int));
  fill(result, 2048);
  int *preview;
  cudaMalloc(&preview, 2048 * sizeof(int));
  fill(preview, 2048);
  auto pass = [](const int *src, int *dst) {
    cudaMemcpyToSymbol(c_src, &src, sizeof src);
    cudaMemcpyToSymbol(c_dst, &dst, sizeof dst);
    smooth<<<2, 128>>>();
  };
  pass(image, result);
  cudaMemcpy(preview, result, 2048 * sizeof(int), cudaMemcpyDeviceToDevice);
  if constexpr (Preview) {
    pass(preview, preview);
  }
  return report(preview, 2048);
}
int main() { return run<PREVIEW>(); }
