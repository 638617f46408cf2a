// Keeps the latest entry of each bucket. A build also stores its weight.
#include "util.h"
struct Entry {
  using Weight = short;
  int key, value;
};
__global__ void latest(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Entry table[14] = {};
  for (int k = 0; k < n; ++k) table[in[t + k] % 14] = Entry{k, in[t + k]};
  auto found = table[in[t] % 14];
  out[t] = found.key;
#ifdef WEIGHTED
  decltype(found)::Weight weight = found.value;
  out[t] *= weight;
#endif
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  latest<<<2, 128>>>(in, out, 50);
  return report(out, 65536);
}
