#include "util.h"

constexpr int kStep = 1;
typedef int Price;

__global__ void __launch_bounds__(64) run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Price best[32];
  for (int k = 0; k < 32; k += kStep) best[k] = 1000;
  for (int k = 0; k < n; ++k) best[in[t + k] % 32] = in[t + k + 1];
  out[t] = best[in[t + 9] % 32] + best[in[t + 10] % 32];
}

int main(int argc, char **) {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  run<<<4, 64>>>(in, out, 7 + argc);
  return report(out, 4096);
}
