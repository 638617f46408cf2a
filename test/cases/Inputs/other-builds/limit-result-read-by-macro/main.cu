// A build reports the second member of the result, through a macro.
#include "util.h"
struct Pair {
  int v[2];
  template <int I> __device__ int get() const { return v[I]; }
};
#define SECOND(p) p.get<1>()
__device__ Pair top_two(const int *in, int t, int n) {
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k + 1;
  return {{bins[in[t] % 24], bins[in[t + 1] % 24]}};
}
__global__ void count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const auto best = top_two(in, t, n);
  out[t] = best.v[0];
#ifdef RUNNER_UP
  out[t] -= SECOND(best);
#endif
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  count<<<4, 128>>>(in, out, 50);
  return report(out, 65536);
}
