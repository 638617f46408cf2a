#include "util.h"

struct Input { const int *at; };
__device__ int read_key(Input &s) { return s.at[1] % 6; }
__device__ int read_value(Input &s) { return s.at[0]; }

__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  long long bins[6];
#pragma unroll
  for (int i = 0; i < 6; ++i) bins[i] = in[t + i];
  for (int k = 0; k < n; ++k) {
    Input s{in + t + 2 * k};
    bins[read_key(s)] = read_value(s);
  }
  out[t] = bins[0] + 2 * bins[1] + 3 * bins[2] + 4 * bins[3];
}

int main(int argc, char **) {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  run<<<4, 64>>>(in, out, 7 + argc);
  return report(out, 4096);
}
