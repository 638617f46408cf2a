#include "util.h"
struct Cursor { int &at; };
__device__ __forceinline__ int walk(Cursor c, int *position, int n) {
  int stop[128];
  for (int k = 0; k < n; ++k) stop[k] = c.at + 3 * k;
  *position += n;
  int sum = 0;
  for (int k = 0; k < n; ++k) sum += stop[k] ^ k;
  return sum;
}
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = walk(Cursor{in[t]}, in + t, n);
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
