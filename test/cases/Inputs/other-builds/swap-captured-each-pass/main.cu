// Compares each generation with the last through a lambda that is made before the swap.
#include "util.h"
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int a[6], b[6];
  int *cur = a, *next = b;
  for (int k = 0; k < 6; ++k) cur[k] = in[t + k];
  int sum = 0;
  for (int s = 0; s < n; ++s) {
    auto before = [cur](int k) { return cur[k]; };
    for (int k = 0; k < 6; ++k) next[k] = (before(k) + before((k + 1) % 6) + s) % 997;
    int *held = cur;
    cur = next;
    next = held;
    sum += abs(cur[0] - before(0));
  }
  out[t] = sum;
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
