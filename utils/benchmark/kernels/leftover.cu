// A loop with a printf that never runs.
#include "buffers.cuh"

#include <cstdio>

__global__ void leftover(const float* values, double* out, int steps) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float level = 0;
  for (int step = 0; step < steps; ++step) {
    level = fmaf(level, 0.5f, values[t + step]);
    if (level > 100) printf("thread %d step %d level %f\n", t, step, level);
  }
  out[t] = level;
}

extern "C" void launch(Buffers b) { leftover<<<kGrid, kBlock>>>(b.values, b.out, 256); }
