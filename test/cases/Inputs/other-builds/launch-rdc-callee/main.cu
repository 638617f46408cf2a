// Reverses records through an out-of-line helper.
#include "util.h"
#include "crowd.cuh"
__device__ __noinline__ void flip(int *v) { crowd<100>(v); }
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  flip(v + i * 128);
  y[i] = v[i * 128];
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  if (rare) k<<<1, 1024>>>(x, y, v, rare);
  else k<<<4, 256>>>(x, y, v, rare);
  return report(y, 1024);
}
