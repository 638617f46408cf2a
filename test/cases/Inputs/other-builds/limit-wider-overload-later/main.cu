// Counts the digits of keys. The later edit widens the keys, and adds an overload for them.
#include "util.h"
using Key = unsigned;
// Digits.
__device__ int repeats(unsigned key, int digit) {
  int seen[24] = {};
  for (; key != 0; key /= 24) ++seen[key % 24];
  return seen[digit] * 100 + seen[(digit + 1) % 24];
}
// Kernel.
static __global__ void score(const int *in, int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const Key key = Key(in[t] + 1) * 2654435761u * 40503u;
  out[t] = repeats(key, in[t + 1] % 24);
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  score<<<4, 128>>>(in, out);
  return report(out, 65536);
}
