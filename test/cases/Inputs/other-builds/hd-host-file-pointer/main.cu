// Counts values on the GPU and checks one of them in a host file that takes the function as a callback.
#include "util.h"
#include "score.h"
int reference();
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = score(in, t, n);
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100 + reference() % 3);
  return report(out, 4096);
}
