#include "util.h"
#include <cuda/std/array>
template <class T, size_t Degree> struct Polynomial : cuda::std::array<T, Degree + 1> {};

__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  Polynomial<double, 5> p{};
  for (int i = 0; i < n; ++i) p[row[i] % 6] += row[i + 16];
  double value = 0;
  for (int k = 5; k >= 0; --k) value = value * 2 + p[k];
  out[t] = int(value);
}

int main() {
  const int threads = 256;
  int *in = device_input<int>(threads * 64), *out = device_zeros<int>(threads);
  run<<<2, 128>>>(in, out, 12);
  return report(out, threads);
}
