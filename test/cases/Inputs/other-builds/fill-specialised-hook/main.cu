// Tabulates a ramp from a level, which a hook chosen by a macro may then decay.
#include "util.h"
#ifndef DECAY
#define DECAY false
#endif
template <bool On> struct Decay { static __device__ void apply(int &) {} };
template <> struct Decay<true> { static __device__ void apply(int &level) { level /= 2; } };
__global__ void ramps(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int level = in[t];
  int ramp[200];
  for (int k = 0; k < n; ++k) ramp[k] = level + 3 * k;
  Decay<DECAY>::apply(level);
  out[t] = ramp[t % n] + level;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  ramps<<<2, 128>>>(in, out, 150);
  return report(out, 256);
}
