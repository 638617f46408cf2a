// Compares each thread's overall histogram with the histogram of each of its chunks.
#include "util.h"
__global__ void compare(const int *in, int *out, int chunks) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int counts[32] = {};
  int peaks = 0;
  for (int c = 0; c < chunks; ++c) {
    int mode = 0;
    {
      int counts[32] = {};
      for (int k = 0; k < 16; ++k) {
        const int bin = in[t + 16 * c + k] & 31;
        if (++counts[bin] > counts[mode]) mode = bin;
      }
    }
    peaks += ++counts[mode];
  }
  out[t] = peaks * 100 + counts[in[t] & 31];
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  compare<<<4, 64>>>(in, out, 40);
  return report(out, 256);
}
