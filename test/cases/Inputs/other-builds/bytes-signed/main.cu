// Updates small signed counters.
#include "util.h"
#include "crowd.cuh"
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int u = v[i];
  signed char c[8] = {};
  for (int j = 0; j < 20; ++j) c[v[i + j] & 7] -= 3;
  c[u & 7] >>= 1;
  y[i] = c[u & 7] + c[0];
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256>>>(x, y, v, rare);
  return report(y, 1024);
}
