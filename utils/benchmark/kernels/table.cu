// Looks random months up in a local table.
#include "buffers.cuh"

__device__ int month_length(int month) {
  const short days[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  return days[month];
}

__global__ void table(const unsigned* keys, double* out, int steps) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned state = keys[t];
  int total = 0;
  for (int step = 0; step < steps; ++step) {
    state = scramble(state);
    total += month_length((state >> 16) % 12);
  }
  out[t] = total;
}

extern "C" void launch(Buffers b) { table<<<kGrid, kBlock>>>(b.keys, b.out, 64); }
