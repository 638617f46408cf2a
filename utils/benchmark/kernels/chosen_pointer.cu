// A pointer chooses between two local arrays.
#include "buffers.cuh"

__global__ void chosen_pointer(const float* values, const unsigned* keys, double* out, int steps) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  double total = 0;
  for (int step = 0; step < steps; ++step) {
    const double x = values[t + step], y = 1 - x;
    double cubic[4] = {y * y * y, 3 * y * y * x, 3 * y * x * x, x * x * x};
    double linear[4] = {0, y, x, 0};
    const double* weights = keys[t + step] & 256 ? cubic : linear;
    for (int k = 0; k < 4; ++k) total = fma(total, 0.5, weights[k]);
  }
  out[t] = total;
}

extern "C" void launch(Buffers b) { chosen_pointer<<<kGrid, kBlock>>>(b.values, b.keys, b.out, 16); }
