#include "util.h"
__host__ __device__ constexpr unsigned hash_of(const char *s) {
  unsigned h = 0;
  for (; *s; ++s) h = (h * 31 + *s) % 1009;
  return h;
}
__device__ inline unsigned noise(const char *label, unsigned site, unsigned x) { return (x ^ site ^ hash_of(label)) * 2654435761u >> 24; }
#define NOISE(label, x) noise(label, __LINE__, x)
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k;
  out[t] = bins[in[t] % 28] + NOISE("dither", t);
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 16);
  run<<<8, 128>>>(in, out, 50);
  return report(out, 1 << 16);
}
