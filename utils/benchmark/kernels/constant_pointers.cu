// Pointers in __constant__ memory may alias, so each sum goes back to memory.
#include "buffers.cuh"

__constant__ const float* c_values;
__constant__ double* c_out;

__device__ void add_window(int t) {
  c_out[t] = 0;
  for (int k = 0; k < 32; ++k) c_out[t] += c_values[t + 32 * k];
}

__global__ void constant_pointers() { add_window(blockIdx.x * blockDim.x + threadIdx.x); }

extern "C" void set_up(Buffers b) {
  cudaMemcpyToSymbol(c_values, &b.values, sizeof b.values);
  cudaMemcpyToSymbol(c_out, &b.out, sizeof b.out);
}

extern "C" void launch(Buffers) { constant_pointers<<<kGrid, kBlock>>>(); }
