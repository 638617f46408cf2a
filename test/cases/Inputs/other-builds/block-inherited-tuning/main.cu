// A launcher class inherits its block from the tuning that the build picks.
#include "util.h"
#include <type_traits>
#ifndef LARGE
#define LARGE 0
#endif
struct Small { static constexpr int threads = 128; };
struct Large { static constexpr int threads = 256; };
static __global__ void levels(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int count[24] = {};
  for (int j = 0; j < n; ++j) count[in[t + j] % 24]++;
  out[t] = count[in[t] % 24];
}
struct Engine : std::conditional_t<LARGE, Large, Small> {
  void run(const int *in, int *out) const { levels<<<4096 / threads, threads>>>(in, out, 40); }
};
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 18);
  Engine().run(in, out);
  return report(out, 4096);
}
