#include "util.h"
__device__ unsigned mix(unsigned h, unsigned v) { return (h ^ v) * 16777619u + (h >> 13); }
template <class Limit> __device__ unsigned fold_first(const long long (&v)[10], Limit limit) {
  unsigned h = 1;
  for (int i = 0; i < limit; ++i) h = mix(h, v[i]);
  return h;
}

__global__ void __launch_bounds__(1024) run(const int *in, unsigned *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  long long v[10];
  for (int i = 0; i < 10; ++i) v[i] = row[i];
  const int count = row[20] % 10;
  out[t] = fold_first(v, count);
}

int main() {
  int *in = device_input<int>(256 * 64);
  unsigned *out = device_zeros<unsigned>(256);
  run<<<2, 128>>>(in, out, 5);
  return report(out, 256);
}
