// The build picks one of two sets of tuning constants.
#include "util.h"
namespace desktop { constexpr int threads = 128; }
namespace datacenter { constexpr int threads = 256; }
#ifdef DATACENTER
namespace tuning = datacenter;
#else
namespace tuning = desktop;
#endif
static __global__ void levels(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int count[24] = {};
  for (int j = 0; j < n; ++j) count[in[t + j] % 24]++;
  out[t] = count[in[t] % 24];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 18);
  levels<<<4096 / tuning::threads, tuning::threads>>>(in, out, 40);
  return report(out, 4096);
}
