// Reverses records in blocks that the build chooses.
#include "util.h"
#include "crowd.cuh"
#ifndef DEPTH
#define DEPTH 160
#endif
#ifndef WIDE
#define WIDE 512
#endif
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  crowd<DEPTH>(v + i * 160);
  y[i] = v[i * 160];
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  if (rare) k<<<1, 512>>>(x, y, v, rare);
  else k<<<1, WIDE / 2>>>(x, y, v, rare);
  return report(y, 1024);
}
