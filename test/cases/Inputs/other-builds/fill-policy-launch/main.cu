#include "util.h"
struct Peek { __device__ int operator()(int *p) const { return *p; } };
struct Take { __device__ int operator()(int *p) const { int v = *p; *p = 0; return v; } };
template <class Access>
__global__ void run(int *in, int *out, int n, Access access) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int *row = in + t * 128;
  int delta[128];
  for (int k = 0; k < n; ++k) delta[k] = row[k + 1] - row[k];
  int sum = access(row + 1);
  for (int k = 0; k < n; ++k) sum += delta[k] * (k & 3);
  out[t] = sum;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100, Peek());
  return report(out, 256);
}
