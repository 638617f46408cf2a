// Finds the largest value with a record that a host file uses too.
#include "util.h"
#include "best.h"
int rounds();
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Best best(in[t], 0);
  for (int k = 1; k < n; ++k) {
    Best next(in[t + k], k);
    best = next.key > best.key ? next : best;
  }
  out[t] = best.key + best.place + best.count;
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, rounds());
  return report(out, 4096);
}
