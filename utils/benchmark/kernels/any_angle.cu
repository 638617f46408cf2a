// Sines of angles up to SCALE, which the kernel learns at run time.
#include "buffers.cuh"

__global__ void any_angle(const float* values, double* out, int steps, double scale) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  double total = 0;
  for (int step = 0; step < steps; ++step) total += sin(values[t + step] * scale);
  out[t] = total;
}

extern "C" void launch(Buffers b) { any_angle<<<kGrid, kBlock>>>(b.values, b.out, 32, SCALE); }
