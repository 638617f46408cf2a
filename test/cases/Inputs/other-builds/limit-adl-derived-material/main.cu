// Shades with a general routine. Coated materials have their own, in their namespace.
#include "util.h"
struct Material { int gain; };
__device__ int shade(const Material &m, const int *in, int t, int n) {
  int bands[24] = {};
  for (int k = 0; k < n; ++k) bands[in[t + k] % 24] += m.gain;
  return bands[in[t] % 24] + bands[in[t + 1] % 24];
}
namespace coated {
struct Lacquer : Material { int gloss; };
__device__ int shade(const Lacquer &m, const int *in, int t, int) {
  int sum = m.gain;
#pragma unroll
  for (int k = 0; k < 48; ++k) sum += in[t + 16 * k] % m.gloss;
  return sum;
}
}
template <class M> __global__ void render(M m, const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] += shade(m, in, t, n);
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  render<<<4, 128>>>(Material{3}, in, out, 50);
  render<<<4, 128>>>(coated::Lacquer{{3}, 7}, in, out, 50);
  return report(out, 65536);
}
