#include "util.h"

// Each thread has a random stream of its own; the grid fills the GPU once.
__global__ void sample(int *out, int draws) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned state = t * 747796405u + 1;
  int hits[20] = {};
  for (int k = t; k < draws; k += gridDim.x * blockDim.x) {
    state = state * 1664525u + 1013904223u;
    hits[(state >> 16) % 20]++;
  }
  for (int k = 0; k < 20; ++k) atomicAdd(out + k, hits[k]);
}

int main() {
  int *out = device_zeros<int>(20), blocks, threads;
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, sample, 0, 256);
  sample<<<blocks, threads>>>(out, 1 << 22);
  return report(out, 20);
}
