// Adds energy and optionally logs it.
#include "util.h"
#include "crowd.cuh"
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float m = x[i] * .013f, e = m * m;
  y[i] = e + x[i + 1];
  if (rare) { v[i * 128] = e; crowd<64>(v + i * 128); }
  y[i] *= 2;
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256>>>(x, y, v, rare);
  return report(y, 1024);
}
