// Each model has a kernel called advance, and the type of the settings selects it.
#include "util.h"
struct Settings { int n; };
__global__ void advance(Settings s, const int *in, int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[24] = {};
  for (int k = 0; k < s.n; ++k) bins[in[t + k] % 24] += k + 1;
  out[t] = bins[in[t] % 24];
}
namespace magnetic {
struct Settings { int n; };
__global__ void advance(Settings s, const int *in, int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = in[t + s.n] - in[t];
}
}
#ifdef MAGNETIC
using Model = magnetic::Settings;
#else
using Model = Settings;
#endif
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  const Model model{50};
  advance<<<4, 128>>>(model, in, out);
  return report(out, 65536);
}
