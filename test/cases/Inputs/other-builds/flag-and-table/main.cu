// Looks up a day with optional reordering.
#include "util.h"
#include "crowd.cuh"
__global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  const short t[6] = {0, 31, 59, 90, 120, 151};
  if (rare) crowd<64>(v + i * 128);
  y[i] = t[int(x[i]) % 6];
}

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  k<<<4, 256>>>(x, y, v, rare);
  return report(y, 1024);
}
