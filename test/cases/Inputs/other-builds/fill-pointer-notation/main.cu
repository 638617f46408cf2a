#include "util.h"
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int line[2] = {in[t], in[t + 1]};
  int level[128];
  for (int k = 0; k < n; ++k) level[k] = line[0] + line[1] * k;
  *line = in[t + 2];
  *(line + 1) = in[t + 3];
  out[t] = level[line[0] % n] + line[1];
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(512);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 512);
}
