// As bins.cu, but a helper gets the address of the array.
#include "buffers.cuh"

__device__ void add(float* counts, unsigned bin, float amount) { counts[bin] += amount; }

__global__ void bins_by_pointer(const unsigned* keys, double* out, int steps) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float counts[SIZE] = {};
  unsigned state = keys[DIVERGENT ? t : t / 32];
  for (int step = 0; step < steps; ++step) {
    state = scramble(state);
    add(counts, (state >> 16) % SIZE, step);
  }
  float digest = 0;
  for (int k = 0; k < SIZE; ++k) digest = fmaf(digest, 0.875f, counts[k]);
  out[t] = digest;
}

extern "C" void launch(Buffers b) { bins_by_pointer<<<kGrid, kBlock>>>(b.keys, b.out, 128); }
