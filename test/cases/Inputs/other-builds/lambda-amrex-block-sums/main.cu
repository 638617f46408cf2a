// Adds up a score for each block of an AMReX-style loop.
#include "util.h"
#include "amrex.h"
void count(const int *in, int *out, int n) {
  amrex::ParallelFor(4096, [=] __device__(int t) {
    int bins[32] = {};
    for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
    int best = bins[in[t] % 32] + 3 * bins[in[t + 1] % 32];
    atomicAdd(&out[blockIdx.x], best);
  });
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count(in, out, 100);
  return report(out, 4096);
}
