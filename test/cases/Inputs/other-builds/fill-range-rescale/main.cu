#include "util.h"
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int coef[3] = {in[t], in[t + 1], in[t + 2]};
  int curve[128];
  for (int k = 0; k < n; ++k) curve[k] = coef[0] + k * (coef[1] + k * coef[2]);
  for (int &c : coef) c >>= 1;
  int sum = 0;
  for (int k = 0; k < n; ++k) sum += curve[k] ^ coef[1];
  out[t] = sum;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
