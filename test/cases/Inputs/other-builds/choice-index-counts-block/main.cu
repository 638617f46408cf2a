#include "util.h"
__device__ unsigned mix(unsigned h, unsigned v) { return (h ^ v) * 16777619u + (h >> 13); }

__global__ void __launch_bounds__(1024) run(const int *in, unsigned *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  long long a[4], b[4];
  for (int i = 0; i < 4; ++i) a[i] = row[i], b[i] = row[i + 9];
  const long long *p = row[20] & 1 ? a : b;
  const int level = p[__syncthreads_count(row[21] > 500) % 4];
  out[t] = mix(mix(level, p[2]), p[0] + p[1] * p[3]);
}

int main() {
  int *in = device_input<int>(256 * 64);
  unsigned *out = device_zeros<unsigned>(256);
  run<<<2, 128>>>(in, out, 5);
  return report(out, 256);
}
