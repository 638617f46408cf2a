#include "util.h"

template <int First> __device__ int tail_hash(const int *v, int n) {
  int h = 0;
  for (int i = First; i < n; ++i) h = h * 3 + v[i];
  return h;
}
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int head[16];
#pragma unroll
  for (int i = 0; i < 16; ++i) head[i] = in[t + i];
  out[t] = tail_hash<1>(head, n);
  // more
}

int main(int argc, char **) {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  run<<<1, 1024>>>(in, out, 7 + argc);
  return report(out, 4096);
}
