#include "util.h"

struct Rgb { unsigned char r, g, b; };
struct Palette { Rgb entry[4]; };
__device__ int luma(const Palette &p, int i) {
  const Rgb c = p.entry[i];
  return c.r + 2 * c.g + c.b;
}
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Palette p;
#pragma unroll
  for (int i = 0; i < 4; ++i) { p.entry[i].r = in[t + i]; p.entry[i].g = t; p.entry[i].b = in[t + 4 + i]; }
  out[t] = luma(p, in[t + n] % 4);
}

int main(int argc, char **) {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  run<<<4, 64>>>(in, out, 7 + argc);
  return report(out, 4096);
}
