// Runs a recursive filter along each row of an image, through a view of the row.
#include "util.h"
struct Image { int *pixels; int width; };
struct Row { int *at; };
__constant__ Image c_image;
__device__ void smooth(Row row, int y) {
#pragma unroll
  for (int x = 1; x < 8; ++x) row.at[x] = (c_image.pixels[y * c_image.width + x - 1] + 3 * c_image.pixels[y * c_image.width + x]) / 4;
}
__global__ void filter(int skip) {
  const int y = blockIdx.x * blockDim.x + threadIdx.x;
  smooth(Row{c_image.pixels + size_t(y) * (c_image.width + skip)}, y);
}
int main() {
  int *pixels, *start = device_input<int>(2048);
  cudaMalloc(&pixels, 2048 * sizeof(int));
  cudaMemcpy(pixels, start, 2048 * sizeof(int), cudaMemcpyDeviceToDevice);
  Image image = {pixels, 8};
  cudaMemcpyToSymbol(c_image, &image, sizeof image);
  filter<<<2, 128>>>(0);
  return report(pixels, 2048);
}
