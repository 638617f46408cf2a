// Waits for ROWS loads between updates of SIZE bins, so it needs occupancy more than fast bins.
#include "buffers.cuh"

__global__ void streamed_bins(const unsigned* keys, double* out, int groups, int rows) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float counts[SIZE] = {};
  unsigned state = 0;
  for (int group = 0; group < groups; ++group) {
    // Each load needs the one before it.
    for (int row = 0; row < rows; ++row)
      state = keys[((group * rows + row) * 0x13c6e0u + (t ^ (state & 1))) % kInputs];
    counts[(state >> 16) % SIZE] += group + 1;
  }
  float digest = 0;
  for (int k = 0; k < SIZE; ++k) digest = fmaf(digest, 0.875f, counts[k]);
  out[t] = digest;
}

extern "C" void launch(Buffers b) { streamed_bins<<<kGrid, kBlock>>>(b.keys, b.out, 4, ROWS); }
