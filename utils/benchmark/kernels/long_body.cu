// A loop over an array whose body is too long for nvcc to unroll by itself.
#include "buffers.cuh"

__device__ float band_energy(float centre, int band) {
  float energy = 0;
  for (int line = 0; line < 12; ++line) {
    const float distance = centre + 0.125f * line - 0.0625f * band;
    energy += expf(-distance * distance) / (1 + logf(2 + distance * distance));
  }
  return energy;
}

__global__ void long_body(const float* values, double* out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float bands[32], total = 0, spread = 0;
  for (int band = 0; band < 32; ++band) {
    bands[band] = band_energy(values[t], band);
    total += bands[band];
  }
  for (int band = 0; band < 32; ++band) spread += fabsf(fmaf(total, -0.03125f, bands[band]));
  out[t] = spread;
}

extern "C" void launch(Buffers b) { long_body<<<kGrid, kBlock>>>(b.values, b.out); }
