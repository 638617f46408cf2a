#include "util.h"
#include "crowd.cuh"
__host__ __device__ constexpr unsigned hash_of(const char *s) {
  unsigned h = 0;
  for (; *s; ++s) h = (h * 31 + *s) % 1009;
  return h;
}
__device__ inline unsigned mix(unsigned x, unsigned site) { return (x ^ site) * 2654435761u >> 24; }
template <class F> __global__ void __launch_bounds__(256) for_each(F f) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  // Each operation gets a random stream of its own.
  f(t, mix(t, hash_of(__PRETTY_FUNCTION__)));
}
struct Op {
  const int *x;
  int *y, *v;
  bool rare;
  __device__ void operator()(int i, unsigned noise) const {
    if (rare) {
      crowd<64>(v + i * 128);
    }
    y[i] += x[i] + noise;
  }
};
int main(int argc, char **) {
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 16);
  int *v = device_input<int>(1 << 18);
  for (int pass = 0; pass < 4; ++pass) {
    for_each<<<4, 256>>>(Op{in, out, v, argc > 1 || pass % 2 == 1});
  }
  return report(out, 1 << 16);
}
