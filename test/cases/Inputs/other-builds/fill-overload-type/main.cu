#include "util.h"
__device__ inline int fetch(const int *p) { return *p; }
// Unsigned cells are counters, which a read resets.
__device__ inline int fetch(unsigned *p) { return atomicExch(p, 0u); }
template <class Cell>
__global__ void run(Cell *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Cell *row = in + t * 128;
  int delta[128];
  for (int k = 0; k < n; ++k) delta[k] = row[k + 1] - row[k];
  int sum = fetch(row + 1);
  for (int k = 0; k < n; ++k) sum += delta[k] * (k & 3);
  out[t] = sum;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
