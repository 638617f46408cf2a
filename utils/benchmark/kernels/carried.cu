// Arrays that are written under a guard seem to live from one pass to the next, and spill.
#include "buffers.cuh"

__global__ void __launch_bounds__(1024, 2)
carried(const float* values, double* out, int passes, int used) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float rising[24], falling[24];
  float total = 0;
  for (int pass = 0; pass < passes; ++pass) {
#pragma unroll
    for (int k = 0; k < 24; ++k)
      if (k < used) rising[k] = values[t + pass * 24 + k];
    __syncthreads();
#pragma unroll
    for (int k = 0; k < 24; ++k)
      if (k < used) total = fmaf(rising[k], rising[k], total);
#pragma unroll
    for (int k = 0; k < 24; ++k)
      if (k < used) falling[k] = values[t + pass * 24 + k + int(total)];
    __syncthreads();
#pragma unroll
    for (int k = 0; k < 24; ++k)
      if (k < used) total = fmaf(falling[k], -falling[k], total) + 0.5f;
  }
  out[t] = total;
}

extern "C" void launch(Buffers b) { carried<<<kThreads / 1024, 1024>>>(b.values, b.out, 8, 20); }
