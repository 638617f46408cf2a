// A build chooses a preset, which holds the block shape.
#include "util.h"
struct Laptop { static constexpr dim3 block{32, 4}; };
struct Server { static constexpr dim3 block{32, 8}; };
#ifdef SERVER
using Preset = Server;
#else
using Preset = Laptop;
#endif
static __global__ void count(const int *in, int *out, int n) {
  const int t = (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k + 1;
  out[t] += bins[in[t] % 24];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  count<<<4, Preset::block>>>(in, out, 50);
  return report(out, 65536);
}
