#include "util.h"

#define TAKE(cell) (cell)

__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int *row = in + t * 128;
  int before[256];
  for (int k = 0; k < n; ++k) before[k] = row[k] + 1;
  const int chosen = row[0] % n;
  const int taken = TAKE(row[chosen]);
  out[t] = before[chosen] + taken;
}

int main(int argc, char **) {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  run<<<4, 64>>>(in, out, 7 + argc);
  return report(out, 4096);
}
