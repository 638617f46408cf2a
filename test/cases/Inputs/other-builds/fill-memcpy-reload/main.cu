#include "util.h"
#include <cstring>
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int c[2] = {in[t], in[t + 1]};
  int term[128];
  for (int k = 0; k < n; ++k) term[k] = c[0] + c[1] * k;
  memcpy(c, in + t + 2, sizeof c);
  out[t] = term[c[0] % n] + c[1];
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(512);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 512);
}
