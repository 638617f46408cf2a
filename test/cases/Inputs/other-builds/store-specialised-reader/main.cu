// Reads tokens into slots; the escaping reader also moves the slot on.
#include "util.h"
#ifndef ESCAPES
#define ESCAPES false
#endif
template <bool Escapes> __device__ int read_token(int code, int &) { return code; }
template <> __device__ int read_token<true>(int code, int &slot) {
  if (code & 1) slot = (slot + 1) & 3;
  return code >> 1;
}
__global__ void parse(const int *in, int *out, int n) {
  const int t = threadIdx.x;
  int fields[4] = {}, slot = t & 3;
  for (int i = 0; i < n; ++i) fields[slot] = read_token<ESCAPES>(in[t + i], slot);
  out[t] = fields[0] + 3 * fields[1] + 5 * fields[2] + 7 * fields[3];
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  parse<<<1, 256>>>(in, out, 9);
  return report(out, 256);
}
