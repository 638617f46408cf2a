#include "util.h"
struct Plain { const int *p; __device__ int get(int k) { return p[k]; } };
struct Stream { const int *p; __device__ int get(int) { return *p++; } };
#ifdef STREAMING
using Source = Stream;
#else
using Source = Plain;
#endif
__device__ __forceinline__ int sample(Source &s, int k) { return s.get(k) - 500; }
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Source source{in + t};
  int x[128];
  for (int k = 0; k < n; ++k) x[k] = sample(source, k);
  int sum = 0;
  for (int k = 0; k < n; ++k) sum += x[n - 1 - k] * k;
  out[t] = sum;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
