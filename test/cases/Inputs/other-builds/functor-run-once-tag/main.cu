#include "util.h"
#include "crowd.cuh"
template <class Action> __device__ void run_once(Action action) {
  static int done = 0;
  if (atomicExch(&done, 1) == 0) action();
}
struct Push {
  int *v, *out; bool shuffle;
  __device__ void operator()(int t) const {
    if (shuffle) crowd<64>(v + t * 128);
    out[t + 1] += v[t * 128];
  }
};
template <class F> __global__ void for_each(int n, int *charge, F f) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t == 0) run_once([=] { *charge += 1000; });
  if (t < n) f(t);
}
int main(int argc, char **) {
  int *in = device_input<int>(262144), *out = device_zeros<int>(262144);
  for (int pass = 0; pass < 2; ++pass) {
    for_each<<<4, 256>>>(1024, out, Push{in, out, pass == argc});
  }
  return report(out, 262144);
}
