#include "util.h"
#include "crowd.cuh"
struct Ticket { int *done; __device__ ~Ticket() { atomicAdd(done, 1); } };
struct Push {
  int *v, *out; bool shuffle;
  __device__ void operator()(int t, Ticket ticket) const {
    if (shuffle) crowd<64>(v + t * 128);
    out[t + 1] += v[t * 128];
  }
  // more
};
template <class F> __global__ void for_each(int n, int *log, F f) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t < n) f(t, Ticket{log});
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  for (int pass = 0; pass < 2; ++pass) {
    for_each<<<4, 256>>>(1024, out, Push{in, out, pass == argc});
  }
  return report(out, 1 << 20);
}
