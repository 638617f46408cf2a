// Offsets one of two scaled pairs.
#include "util.h"
#include "crowd.cuh"
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int u = v[i];
  float a[2] = {x[i] * .3f, x[i + 1]}, b[2] = {x[i + 2] * .3f, x[i + 3]};
  float *p = u & 1 ? a : b;
  y[i] = p[0] + p[1];
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256>>>(x, y, v, rare);
  return report(y, 1024);
}
