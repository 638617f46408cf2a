// Adds samples with weights that a build may turn off.
#include "util.h"
#include "crowd.cuh"
#ifdef UNWEIGHTED
#define WEIGHTS NULL
#else
#define WEIGHTS w
#endif
template <class F> __global__ void __launch_bounds__(256) for_each(F f, const float *w) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  f(i, WEIGHTS);
}
struct Op {
  const float *x;
  float *y;
  int *v;
  bool rare;
  __device__ void operator()(int i, const float *w) const {
    if (rare) { crowd<64>(v + i * 128); }
    y[i] = w ? w[i] * x[i] : x[i];
  }
};

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  for_each<<<4, 256>>>(Op{x, y, v, rare}, x);
  return report(y, 1024);
}
