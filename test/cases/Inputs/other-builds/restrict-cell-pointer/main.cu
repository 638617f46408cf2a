// Adds to each cell of a private segment the cells that its links name.
#include "util.h"
__constant__ int *c_grid;
__device__ void relax(int *cell, int base, unsigned links) {
  for (int k = 0; k < 8; ++k) *cell = (*cell + c_grid[base + (links >> 2 * k & 3)]) & 0xffff;
}
__global__ void sweep() {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  relax(c_grid + 4 * t + t % 3, 4 * t, t * 2654435761u >> 8);
}
int main() {
  int *grid = nullptr, *start = device_input<int>(1024);
  cudaMalloc(&grid, 1024 * sizeof(int));
  cudaMemcpy(grid, start, 1024 * sizeof(int), cudaMemcpyDeviceToDevice);
  cudaMemcpyToSymbol(c_grid, &grid, sizeof grid);
  sweep<<<2, 128>>>();
  return report(grid, 1024);
}
