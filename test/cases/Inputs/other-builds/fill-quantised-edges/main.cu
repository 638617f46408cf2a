#include "util.h"
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float low = in[t] - 500;
  int edge[128];
  for (int k = 0; k < 128; ++k) edge[k] = int(low + k * 0.7f);
  int sum = 0;
  for (int k = in[t] & 7; k < n; ++k) sum += edge[k];
  out[t] = sum;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
