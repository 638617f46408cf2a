#include "util.h"

#ifndef OCTAVES
#define OCTAVES 1
#endif

template <int Level>
__device__ int octave(const int *in, int t, int n) {
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k + 1;
  int best = bins[in[t] % 24] + bins[t % 24];
  if constexpr (Level > 1)
    return best + octave<Level - 1>(in, t + best % 16, n / 2);
  else
    return best;
}

static __global__ void noise(const int *in, int *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = octave<OCTAVES>(in, t, n);
}

int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(4096);
  noise<<<16, 256>>>(in, out, 40);
  return report(out, 4096);
}
