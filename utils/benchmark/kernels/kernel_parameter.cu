// Walks a by-value kernel parameter with pointers.
#include "buffers.cuh"

struct Filter {
  float taps[48];
  int used;
  __device__ const float* begin() const { return taps; }
  __device__ const float* end() const { return taps + used; }
};

__global__ void kernel_parameter(Filter filter, const float* values, double* out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float x = values[t];
  float y = 0;
  for (float tap : filter) y = y * x + tap;
  out[t] = y;
}

extern "C" void launch(Buffers b) {
  Filter filter{{}, 40};
  for (int k = 0; k < 48; ++k) filter.taps[k] = 1.0f / (k + 1);
  kernel_parameter<<<kGrid, kBlock>>>(filter, b.values, b.out);
}
