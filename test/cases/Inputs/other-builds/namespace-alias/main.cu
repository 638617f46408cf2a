#include "util.h"

namespace exact {
inline __device__ int mode(const int *in, int t, int n) {
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k + 1;
  int best = bins[in[t] % 24] + bins[t % 24];
  return best;
}
}
namespace approximate {
inline __device__ int mode(const int *in, int t, int n) { return in[t + n / 2] % 24; }
}
#ifdef APPROXIMATE
namespace stats = approximate;
#else
namespace stats = exact;
#endif

__global__ void rate(const int *in, int *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = stats::mode(in, t, n);
}

int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(4096);
  rate<<<32, 128>>>(in, out, 40);
  return report(out, 4096);
}
