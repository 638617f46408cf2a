// Applies one of two operators chosen at build time.
#include "util.h"
#include "crowd.cuh"
#include <type_traits>
#ifndef PLAIN
#define PLAIN 0
#endif
template <class F> __global__ void __launch_bounds__(256) for_each(F f) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  f(i);
}
struct Op {
  const float *x;
  float *y;
  int *v;
  bool rare;
  __device__ void operator()(int i) const {
    if (rare) {
    crowd<64>(v + i * 128);
  }
  y[i] += x[i];
  }
};
struct Copy {
  const float *x;
  float *y;
  int *v;
  bool rare;
  __device__ void operator()(int i) const { y[i] = 2 * x[i]; }
};

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  std::conditional_t<PLAIN, Copy, Op> op{x, y, v, rare};
  for_each<<<4, 256>>>(op);
  return report(y, 1024);
}
