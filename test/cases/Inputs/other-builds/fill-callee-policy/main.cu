#include "util.h"
struct Peek { __device__ int operator()(int *p) const { return *p; } };
struct Take { __device__ int operator()(int *p) const { int v = *p; *p = 0; return v; } };
#ifdef CONSUME
typedef Take Access;
#else
typedef Peek Access;
#endif
static __device__ __forceinline__ int score(const int *delta, int *row, int n) {
  Access access;
  int sum = 0;
  for (int k = 0; k < n; ++k) sum += delta[k] * (access(row + k + 1) & 7);
  return sum;
}
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int *row = in + t * 128;
  int delta[128];
  for (int k = 0; k < n; ++k) delta[k] = row[k + 1] - row[k];
  out[t] = score(delta, row, n);
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
