#include "util.h"

template <int N> struct Flags {
  bool set[N];
  __device__ bool test(int i) const { return set[i]; }
};
template struct Flags<6>;

__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Flags<6> f;
#pragma unroll
  for (int i = 0; i < 6; ++i) f.set[i] = in[t + i] & 1;
  out[t] = f.test(in[t + n] % 6);
}

int main(int argc, char **) {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  run<<<4, 64>>>(in, out, 7 + argc);
  return report(out, 4096);
}
