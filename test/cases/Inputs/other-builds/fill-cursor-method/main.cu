// Takes offsets from a cursor, moves it on, and then picks one offset.
#include "util.h"
struct Cursor { int at; __device__ void skip(int by) { at += by; } };
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Cursor c{in[t]};
  int offset[40];
  for (int i = 0; i < 40; ++i) offset[i] = c.at + i * n;
  c.skip(in[t + 1]);
  out[t] = offset[in[t + 2] % 40] + c.at;
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
