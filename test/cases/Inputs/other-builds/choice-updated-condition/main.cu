// Reads from the front or the back palette, and flips the side after choosing it.
#include "util.h"
__global__ void shade(const int *in, int *out, int n) {
  const int t = threadIdx.x;
  const short front[3] = {short(in[t]), short(in[t + 1]), short(in[t + 2])};
  short back[3] = {1, 2, 3};
  int side = in[t], sum = 0;
  for (int i = 0; i < n; ++i) {
    const short *palette = side++ & 2 ? front : back;
    back[1] += palette[0] % 5;
    sum += palette[1] * i - palette[2];
  }
  out[t] = sum;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  shade<<<1, 256>>>(in, out, 9);
  return report(out, 256);
}
