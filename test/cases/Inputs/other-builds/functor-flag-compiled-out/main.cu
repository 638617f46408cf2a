// A lean build leaves the shuffle and its flag out of the functor.
#include "util.h"
#include "crowd.cuh"
struct Push {
  int *v, *out;
#ifndef LEAN
  bool shuffle;
#endif
  __device__ void operator()(int t) const {
#ifndef LEAN
    if (shuffle) crowd<64>(v + t * 128);
#endif
    out[t] += v[t * 128] % 1000;
  }
};
template <class F> __global__ void for_each(int n, F f) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t < n) f(t);
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  for_each<<<1, 256>>>(200, Push{in, out});
  return report(out, 65536);
}
