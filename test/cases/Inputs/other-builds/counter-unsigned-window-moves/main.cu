// A later commit moves a window of 32-bit addresses above 2 GiB.
#include "util.h"
constexpr unsigned kWindowStart = 0x10000000u, kWindowEnd = 0x10040000u;
__global__ void run(const int *in, int *out, int n) {
  in += threadIdx.x;
  unsigned acc[51];
#pragma unroll
  for (int i = 0; i < 51; ++i) acc[i] = in[i];
#pragma unroll 1
  for (unsigned plane = 0; plane < (in[0] & 3u) + 1; ++plane) {
#pragma unroll 1
    for (size_t at = kWindowStart; at < kWindowEnd; at += 4096) {
      const unsigned page = at >> 12;
#pragma unroll
      for (int i = 0; i < 51; ++i) acc[i] = acc[i] * page + acc[(i + 1) % 51] + (in + plane)[at / 4096 & 63];
    }
  }
  unsigned hash = 0;
#pragma unroll
  for (int i = 0; i < 51; ++i) hash = hash * 31 + acc[i];
  out[blockIdx.x * 128 + threadIdx.x] = hash;
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536);
  int *out = device_zeros<int>(4096);
  run<<<4, 128>>>(in, out, 19 + argc);
  return report(out, 4096);
}
