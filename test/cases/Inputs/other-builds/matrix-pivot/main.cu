// Eliminates with the larger pivot.
#include "util.h"
#include "crowd.cuh"
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int u = v[i];
  float m[2][2] = {{x[i] + 1, x[i + 1]}, {x[i + 2] + 1, x[i + 3]}};
  int p = m[1][0] > m[0][0];
  y[i] = m[1 - p][1] - m[1 - p][0] / m[p][0] * m[p][1];
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256>>>(x, y, v, rare);
  return report(y, 1024);
}
