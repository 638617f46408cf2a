// The alphabet is chosen by the build.
#include "util.h"
namespace dna { constexpr int letters = 5; }
namespace protein { constexpr int letters = 20; }
#ifdef PROTEIN
using namespace protein;
#else
using namespace dna;
#endif
namespace stats { __device__ inline void add(int *count, int letter) { count[letter] += 1; } }
__global__ void k(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int count[letters] = {};
  for (int j = 0; j < n; ++j) stats::add(count, in[t + j] * 7 % letters);
  out[t] = count[t % letters] + 2 * count[letters - 1];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 18);
  k<<<8, 128>>>(in, out, 40);
  return report(out, 4096);
}
