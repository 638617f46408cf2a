#include "util.h"
struct Model { int gain; };
__device__ inline int response(Model m, long long x) { return int(x >> 2) * m.gain; }
__device__ __forceinline__ int total(Model m, const int *level, int n) {
  int sum = 0;
  for (int k = 0; k < n; ++k) sum += response(m, level[k]);
  return sum;
}
// Raw samples need no scaling.
__device__ inline int response(Model m, int raw) { return raw * m.gain; }
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int level[128];
  for (int k = 0; k < n; ++k) level[k] = in[t + k] + in[t];
  const Model m{3};
  out[t] = total(m, level, n) + response(m, t);
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
