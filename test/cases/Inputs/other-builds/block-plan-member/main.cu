// A plan object holds the launch shape.
#include "util.h"
#ifndef BLOCK
#define BLOCK 128
#endif
struct Plan {
  static constexpr int threads = BLOCK;
  int items;
  int blocks() const { return (items + threads - 1) / threads; }
};
static __global__ void levels(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int count[24] = {};
  for (int j = 0; j < n; ++j) count[in[t + j] % 24]++;
  out[t] = count[in[t] % 24];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 18);
  Plan plan{4096};
  levels<<<plan.blocks(), plan.threads>>>(in, out, 40);
  return report(out, 4096);
}
