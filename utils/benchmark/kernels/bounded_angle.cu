// Sines of angles whose range can be proved.
#include "buffers.cuh"

__global__ void bounded_angle(const unsigned* keys, double* out, int steps) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  double total = 0;
  for (int step = 0; step < steps; ++step) total += sin(keys[t + step] % 3600 * 0.001953125);
  out[t] = total;
}

extern "C" void launch(Buffers b) { bounded_angle<<<kGrid, kBlock>>>(b.keys, b.out, 32); }
