// A helper adds to an enumerator, for which an operator is declared further down.
#include "util.h"
enum Side { North, East, South, West };
static __device__ int score(const int *cost, int at, Side side) { return cost[at] ^ (side + 1); }
static __global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int cost[200];
  for (int k = 0; k < 200; ++k) cost[k] = (t ^ k) + n;
  const int at = in[t] % 200;
  const Side side = Side(in[t + 1] & 3);
  out[t] = score(cost, at, side);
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
