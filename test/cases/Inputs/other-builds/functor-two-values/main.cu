// Runs a step that reorders records on every other pass.
#include "util.h"
#include "crowd.cuh"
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

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  for (int t = 0; t < 4; ++t) {
    for_each<<<4, 256>>>(Op{x, y, v, rare || t % 2 == 1});
  }
  return report(y, 1024);
}
