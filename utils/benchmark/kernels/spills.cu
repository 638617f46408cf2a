// The launch bounds leave 32 registers for 36 sums.
#include "buffers.cuh"

__global__ void __launch_bounds__(256, 8) spills(const float* values, double* out, int steps) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float sums[6][6] = {};
  for (int step = 0; step < steps; ++step) {
    const float* row = values + t + step * 384;
#pragma unroll
    for (int a = 0; a < 6; ++a)
#pragma unroll
      for (int b = 0; b < 6; ++b) sums[a][b] = fmaf(row[32 * a], row[192 + 32 * b], sums[a][b]);
  }
  float digest = 0;
#pragma unroll
  for (int k = 0; k < 36; ++k) digest = fmaf(digest, 0.875f, sums[k / 6][k % 6]);
  out[t] = digest;
}

extern "C" void launch(Buffers b) { spills<<<kThreads / 256, 256>>>(b.values, b.out, 32); }
