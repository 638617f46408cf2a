#include "util.h"
struct Cursor { int at; __device__ operator int() { return at++ & 15; } };
__global__ void __launch_bounds__(1024) run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int a[16] = {in[t], in[t + 1], in[t + 2], in[t + 3]};
  Cursor c{in[t]};
  int s = 0;
  for (int k = 0; k < n; ++k) s = 3 * s + a[c];
  out[t] = s + c.at;
}

int main(int argc, char **) {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  run<<<1, 1024>>>(in, out, 3 + argc);
  return report(out, 4096);
}
