// Dispatches a kernel by element type.
#include "util.h"
#include "crowd.cuh"
template <class T> __global__ void k(const float *x, float *y, int *v, bool rare) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (rare) {
    crowd<64>(v + i * 128);
  }
  y[i] += T(x[i]);
}
#define DISPATCH(w, ...) if (w) { using T = double; __VA_ARGS__(); } else { using T = float; __VA_ARGS__(); }
int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  DISPATCH(argc > 2, [&] { k<T><<<4, 256>>>(x, y, v, rare); });
  return report(y, 1024);
}
