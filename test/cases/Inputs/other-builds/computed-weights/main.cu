// Picks two weights of a window.
#include "util.h"
#include "crowd.cuh"
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int u = v[i];
  float w[40];
  for (int j = 0; j < 40; ++j) w[j] = __expf(-0.11f * j);
  y[i] = w[u % 40] - w[7];
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256>>>(x, y, v, rare);
  return report(y, 1024);
}
