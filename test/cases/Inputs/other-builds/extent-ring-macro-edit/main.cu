#include "util.h"

constexpr int kSamples = 8;
#define SLOT(i) i

__global__ void run(int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int word[8];
  for (int i = 0; i < n; ++i) word[SLOT(i)] = in[t + i];
  int sum = 0;
  for (int i = 0; i < n; ++i) sum = sum * 3 + word[SLOT(i)];
  out[t] = sum;
}

int main(int argc, char **) {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  run<<<4, 64>>>(in, out, kSamples - 1 + argc);
  return report(out, 4096);
}
