#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
#include "util.h"
#pragma GCC diagnostic pop
constexpr int kVote = 2;
__host__ __device__ inline unsigned votes(const int *in, int t, int n) {
  unsigned bin[6] = {};
  for (int k = 0; k < n; ++k) {
    const int b = int(in[t + k]) % 6;
    bin[b] += kVote;
  }
  return bin[0] + 2 * bin[1] + 3 * bin[2] + 4 * bin[3] + 5 * bin[4] + 6 * bin[5];
}
__global__ void run(int *in, int *out, int n) {
  const int t = int(blockIdx.x * blockDim.x + threadIdx.x);
  out[t] = int(votes(in, t, n));
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  run<<<4, 64>>>(in, out, 100);
  return report(out, 256);
}
