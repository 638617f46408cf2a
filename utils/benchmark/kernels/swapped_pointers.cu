// Two pointers to local arrays trade places on each step.
#include "buffers.cuh"

__global__ void swapped_pointers(const float* values, double* out, int steps) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  double front[6], back[6];
  double* now = front;
  double* next = back;
  for (int k = 0; k < 6; ++k) now[k] = values[t + k];
  for (int step = 0; step < steps; ++step) {
    for (int k = 0; k < 6; ++k)
      next[k] = fma(now[(k + 1) % 6] + now[(k + 5) % 6], 0.25, 0.5 * now[k]);
    double* held = now;
    now = next;
    next = held;
  }
  float digest = 0;
  for (int k = 0; k < 6; ++k) digest = fmaf(digest, 0.875f, now[k]);
  out[t] = digest;
}

extern "C" void launch(Buffers b) { swapped_pointers<<<kGrid, kBlock>>>(b.values, b.out, 64); }
