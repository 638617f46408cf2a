// Updates an array of SIZE bytes at random.
#include "buffers.cuh"

__global__ void bytes(const unsigned* keys, double* out, int steps) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned char counts[SIZE] = {};
  unsigned state = keys[t], digest = 0;
  for (int step = 0; step < steps; ++step) {
    state = scramble(state);
    counts[(state >> 16) % SIZE] += step;
  }
  for (int k = 0; k < SIZE; ++k) digest = digest * 31 + counts[k];
  out[t] = digest;
}

extern "C" void launch(Buffers b) { bytes<<<kGrid, kBlock>>>(b.keys, b.out, 128); }
