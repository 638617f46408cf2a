// Clears one term and sums the others.
#include "util.h"
#include "crowd.cuh"
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int u = v[i];
  float a[3] = {x[i] * .37f, x[i + 1] * .11f, x[i + 2] * .7f};
  if (rare) a[u % 3] = 0;
  y[i] = a[0] + a[1] + a[2];
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256>>>(x, y, v, rare);
  return report(y, 1024);
}
