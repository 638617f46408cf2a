// Follows and shortens parent links.
#include "util.h"
#include "crowd.cuh"
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int u = v[i];
  int p[5] = {1, 2, 3, 4, 4}, a = u % 5;
  p[a] = p[p[a]];
  p[p[a]] = a;
  y[i] = p[0] + 5 * p[2] + 25 * p[4];
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256>>>(x, y, v, rare);
  return report(y, 1024);
}
