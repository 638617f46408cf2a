#include "util.h"


__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  int term[16], sum = 0;
  for (int i = 0; i < n; ++i) term[i] = row[i] - 500;
  const int live = row[40] % n + 1;
  for (int i = 0; i < live; ++i)
    /* The first version:
    sum += term[i] << (live - 1 - i);
    // shifts a negative number */
    sum = sum * 2 + term[i];
  out[t] = sum;
}

int main() {
  const int threads = 256;
  int *in = device_input<int>(threads * 64), *out = device_zeros<int>(threads);
  run<<<2, 128>>>(in, out, 16);
  return report(out, threads);
}
