#include "util.h"
#ifdef CLAMP_EDGES
struct Line {
  const int *p;
  __device__ Line(const int *q) : p(q) {}
  __device__ int operator[](int i) const { return p[i < 1 ? 1 : i > 14 ? 14 : i]; }
};
#else
typedef const int *Line;
#endif

__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  int a[16], b[16];
  for (int i = 0; i < 16; ++i) a[i] = row[i], b[i] = row[16 + i] + n;
  for (int pass = 0; pass < n; ++pass)
    for (int i = 0; i < 16; ++i) a[i] ^= b[(i + 1) % 16], b[i] += a[i] & 7;
  Line line = row[8] > 500 ? a : b;
  int sum = 0;
  for (int i = 0; i < 16; ++i) sum += (i + 1) * line[i];
  out[t] = sum;
}

int main() {
  const int threads = 256;
  int *in = device_input<int>(threads * 64), *out = device_zeros<int>(threads);
  run<<<2, 128>>>(in, out, 4);
  return report(out, threads);
}
