// Thresholds are fixed in production and in constant memory while they are tuned.
#include "util.h"
namespace fixed { constexpr short dark = 20, bright = 200; }
namespace tunable { __constant__ short dark = 20, bright = 200; }
#ifdef TUNABLE
namespace limits = tunable;
#else
namespace limits = fixed;
#endif
__global__ void k(const int *in, int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const short edges[10] = {0, limits::dark, 40, 60, 80, 120, 160, limits::bright, 230, 255};
  out[t] = in[t + 1] > edges[in[t] % 10];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 18);
  k<<<8, 128>>>(in, out);
  return report(out, 4096);
}
