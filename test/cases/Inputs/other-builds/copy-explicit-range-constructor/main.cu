#include "util.h"
struct Samples {
  int v[12], weight;
  __device__ Samples(const Samples &o) : weight(o.weight) { for (int i = 0; i < 12; ++i) v[i] = o.v[i]; }
  // From anything that can be indexed.
  template <class Range> __device__ explicit Samples(Range &&r) : weight(1) { for (int i = 0; i < 12; ++i) v[i] = r[i]; }
  __device__ int operator[](int i) const { return v[i]; }
};

__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  Samples a(row), b(row + 16);
  a.weight = row[40];
  b.weight = row[41];
  Samples best = a.v[0] < b.v[0] ? a : b;
  int sum = 0;
  for (int i = 0; i < 12; ++i) sum += (i + 1) * best.v[i];
  out[t] = best.weight * sum;
}

int main() {
  const int threads = 256;
  int *in = device_input<int>(threads * 64), *out = device_zeros<int>(threads);
  run<<<2, 128>>>(in, out, 4);
  return report(out, threads);
}
