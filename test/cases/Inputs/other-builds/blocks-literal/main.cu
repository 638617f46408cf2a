// Reverses tiles through shared memory.
#include "util.h"
#include "crowd.cuh"
__global__ void __launch_bounds__(256, 8) k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  extern __shared__ float s[];
  s[threadIdx.x] = x[i];
  __syncthreads();
  crowd<40>(v + i * 128);
  y[i] = s[255 - threadIdx.x];
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256, 48000>>>(x, y, v, rare);
  return report(y, 1024);
}
