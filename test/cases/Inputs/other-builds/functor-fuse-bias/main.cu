// Scales samples, optionally clamps them, and adds a bias.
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
    float t = x[i] * 0.37f;
  if (rare) { crowd<64>(v + i * 128); t = fminf(t, v[i * 128]); }
  y[i] = t + x[i + 1];
  }
};

int main(int argc, char **) {
  float *x = device_input<float>(32768), *y = device_zeros<float>(1024);
  int *v = device_input<int>(262144);
  bool rare = argc > 1;
  for_each<<<4, 256>>>(Op{x, y, v, rare});
  return report(y, 1024);
}
