// A large state needs bounds; a small one runs in full blocks.
#include "util.h"
#ifndef STATE
#define STATE 150
#endif
#ifndef BLOCK
#define BLOCK 512
#endif
struct Plan { static constexpr int threads = BLOCK; int blocks; };
__global__ void k(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int s[STATE];
#pragma unroll
  for (int i = 0; i < STATE; ++i) s[i] = in[t + i];
  for (int j = 0; j < n; ++j)
#pragma unroll
    for (int i = 1; i < STATE; ++i) s[i] = (s[i] + s[i - 1]) / 2;
  out[t] = s[STATE - 1];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 18);
  Plan plan{2};
  k<<<plan.blocks, plan.threads>>>(in, out, 5);
  return report(out, 4096);
}
