// Scales by a table of roots.
#include "util.h"
#include "crowd.cuh"
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int u = v[i];
  const float t[5] = {1, rsqrtf(2.f), rsqrtf(3.f), .5f, rsqrtf(5.f)};
  y[i] = x[i] * t[u % 5];
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256>>>(x, y, v, rare);
  return report(y, 1024);
}
