// Runs a functor for each index. The later edit gives the launcher a trait for the spacing of indices.
#include "util.h"
#include "crowd.cuh"
struct Push {
  int *v, *out;
  bool shuffle;
  __device__ void operator()(int t) const {
    if (shuffle) crowd<64>(v + t * 128);
    out[t] += v[t * 128] % 1000;
  }
};
// Launcher.
template <class F> __global__ void for_each(int n, F f) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t < n) f(t);
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  for (int pass = 0; pass < 2; ++pass) {
    for_each<<<1, 256>>>(200, Push{in, out, pass == argc});
  }
  return report(out, 65536);
}
