#include "util.h"
__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int state = in[t];
  auto round = [&](int count) {
    int key[128];
    for (int k = 0; k < count; ++k) key[k] = state + k * 17;
    for (int k = 0; k < count; ++k) state = (state * 3 ^ key[k]) & 65535;
  };
  round(n);
  out[t] = state;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
