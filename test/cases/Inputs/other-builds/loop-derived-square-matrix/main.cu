#include "util.h"
#include <cuda/std/array>
template <class T, size_t N> struct Square : cuda::std::array<T, N * N> {};

__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  Square<int, 3> m;
  for (int i = 0; i < n; ++i)
    m[i] = row[i] + t;
  unsigned sum = 0;
  for (int i = 0; i < n; ++i)
    sum = sum * 3 + m[i] * row[20];
  out[t] = sum % 9973;
}

int main() {
  const int threads = 256;
  int *in = device_input<int>(threads * 64), *out = device_zeros<int>(threads);
  run<<<2, 128>>>(in, out, 9);
  return report(out, threads);
}
