// Updates SIZE bins. With DIVERGENT=0, the threads of a warp all pick the same bin.
#include "buffers.cuh"

__global__ void bins(const unsigned* keys, double* out, int steps) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float counts[SIZE] = {};
  unsigned state = keys[DIVERGENT ? t : t / 32];
  for (int step = 0; step < steps; ++step) {
    state = scramble(state);
    counts[(state >> 16) % SIZE] += step;
  }
  float digest = 0;
  for (int k = 0; k < SIZE; ++k) digest = fmaf(digest, 0.875f, counts[k]);
  out[t] = digest;
}

extern "C" void launch(Buffers b) { bins<<<kGrid, kBlock>>>(b.keys, b.out, 128); }
