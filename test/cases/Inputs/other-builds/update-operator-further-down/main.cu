// An update adds to an enumerator, for which an operator is declared further down.
#include "util.h"
enum Side { North, East, South, West };
__global__ void __launch_bounds__(1024) run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int votes[14] = {in[t], 1, 2, 3};
  for (int k = 0; k < n; ++k) {
    const Side side = Side(in[t + k] & 3);
    votes[in[t + k + 1] % 14] += side + 1;
  }
  for (int k = 0; k < 14; ++k) out[t] += (k + 1) * votes[k];
}
// Turns clockwise.
__host__ __device__ inline Side operator+(Side s, int turns) { return Side((int(s) + turns) & 3); }
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536);
  int *out = device_zeros<int>(4096);
  run<<<4, 128>>>(in, out, 19 + argc);
  return report(out, 4096);
}
