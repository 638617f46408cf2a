// Reverses records with a templated tile.
#include "util.h"
#include "crowd.cuh"
#ifndef DEPTH
#define DEPTH 160
#endif
template <int BX> __global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  crowd<DEPTH>(v + i * 160);
  y[i] = v[i * 160];
}
template <int BX> void go(float *x, float *y, int *v) {
  k<BX><<<1, BX>>>(x, y, v, false);
#ifdef TWO_ROWS
  k<BX><<<1, 2 * BX>>>(x, y, v, false);
#endif
}
int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  if (rare) go<512>(x, y, v);
  else go<128>(x, y, v);
  return report(y, 1024);
}
