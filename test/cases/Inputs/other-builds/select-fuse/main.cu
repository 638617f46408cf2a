// Adds one of four scaled samples to a bias.
#include "util.h"
#include "crowd.cuh"
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int u = v[i];
  float a[4] = {x[i] * .37f, x[i + 1] * .37f, x[i + 2] * .37f, x[i + 3] * .37f};
  y[i] = a[u & 3] + x[i + 4];
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256>>>(x, y, v, rare);
  return report(y, 1024);
}
