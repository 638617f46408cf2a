// Decodes words into the left or right channel, which the decoder switches as it reads.
#include "util.h"
__device__ int decode(int word, bool &right) {
  right ^= word & 1;
  return word >> 1;
}
__global__ void split(const int *in, int *out, int n) {
  const int t = threadIdx.x;
  int left_taps[4] = {}, right_taps[4] = {};
  bool right = false;
  for (int i = 0; i < n; ++i) {
    const int word = in[t + i], tap = word >> 4 & 3;
    (right ? right_taps : left_taps)[tap] = decode(word, right);
  }
  int sum = 0;
#pragma unroll
  for (int k = 0; k < 4; ++k) sum += (k + 1) * (left_taps[k] - 2 * right_taps[k]);
  out[t] = sum;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(1024);
  split<<<1, 1024>>>(in, out, 9);
  return report(out, 1024);
}
