// Loops over an array of SIZE stop at USED, which the kernel learns at run time.
#include "buffers.cuh"

__global__ void runtime_bound(const float* values, double* out, int steps, int used) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float moments[SIZE], total = 0;
  for (int k = 0; k < used; ++k) moments[k] = 0;
  for (int step = 0; step < steps; ++step) {
    const float x = values[t + step];
    for (int k = 0; k < used; ++k) moments[k] = fmaf(moments[k], x, k);
  }
  for (int k = 0; k < used; ++k) total += moments[k];
  out[t] = total;
}

extern "C" void launch(Buffers b) { runtime_bound<<<kGrid, kBlock>>>(b.values, b.out, 64, USED); }
