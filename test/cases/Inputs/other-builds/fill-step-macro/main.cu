#include "util.h"
#ifdef DRIFT
#define STEP(x) x += 3
#else
#define STEP(x)
#endif
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int phase = in[t];
  int tap[128];
  for (int k = 0; k < n; ++k) tap[k] = phase + k * k;
  int sum = 0;
  for (int k = 0; k < n; ++k) { sum += tap[k] ^ phase; STEP(phase); }
  out[t] = sum;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
