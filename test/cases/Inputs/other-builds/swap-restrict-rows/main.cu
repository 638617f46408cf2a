// Computes edit distances with two rows that are reached through restrict pointers.
#include "util.h"
__global__ void distance(const int *in, int *out, int length) {
  const int t = threadIdx.x;
  int a[6], b[6];
  int *__restrict__ above = a;
  int *__restrict__ row = b;
#pragma unroll
  for (int j = 0; j < 6; ++j) above[j] = j;
  for (int i = 1; i <= length; ++i) {
    row[0] = i;
#pragma unroll
    for (int j = 1; j < 6; ++j) row[j] = min(min(above[j], row[j - 1]) + 1, above[j - 1] + (in[t + i] % 4 != in[t + 64 + j] % 4));
    int *held = above;
    above = row;
    row = held;
  }
  out[t] = above[5];
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  distance<<<1, 256>>>(in, out, 7);
  return report(out, 256);
}
