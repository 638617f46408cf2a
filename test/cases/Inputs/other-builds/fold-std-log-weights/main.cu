#include "util.h"
#include <cmath>
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  float term[16], sum = 0;
  for (int i = 0; i < n; ++i) term[i] = row[i] - 500.0f;
  for (int i = 0; i < n; ++i) sum = fmaf(term[i], std::sin(0.37f * (i + 1)), sum);
  out[t] = __float_as_int(sum);
}

int main() {
  int *in = device_input<int>(16384), *out = device_zeros<int>(16384);
  run<<<2, 128>>>(in, out, 4);
  return report(out, 16384);
}
