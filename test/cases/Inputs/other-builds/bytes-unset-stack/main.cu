// Matches brackets with a small stack of bytes that starts unset.
#include "util.h"
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  signed char stack[8];
  int top = 0, score = 0;
  for (int k = 0; k < n; ++k) {
    int v = in[t + k];
    if (v % 2 && top < 8) stack[top++] = v % 200 - 100;
    else if (top > 0) score += stack[--top];
  }
  out[t] = score;
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
