// Keeps the latest pair of each bucket. A build chooses the key by a macro.
#include "util.h"
struct Pair {
  int item[2];
  template <int I> __device__ int get() const { return item[I]; }
};
#ifdef BY_SECOND
#define KEY(p) (p).get<1>()
#else
#define KEY(p) (p).item[0]
#endif
__global__ void latest(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Pair table[14] = {};
  for (int k = 0; k < n; ++k) table[in[t + k] % 14] = Pair{{k, in[t + k]}};
  const auto found = table[in[t] % 14];
  out[t] = KEY(found);
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  latest<<<2, 128>>>(in, out, 50);
  return report(out, 65536);
}
