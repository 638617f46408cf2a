#include "util.h"
enum Priority { Urgent, High, Normal, Low };
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Priority seen[28];
  for (int k = 0; k < 28; ++k) seen[k] = Normal;
  for (int k = 0; k < n; ++k) seen[in[t + k] % 28] = Priority(in[t + k] / 28 % 4);
  out[t] = seen[in[t] % 28] < Normal;
}
// For the scheduler's queue: the less important job sorts first.
__host__ __device__ inline bool operator<(Priority a, Priority b) { return int(a) > int(b); }
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  run<<<8, 128>>>(in, out, 30 + argc);
  return report(out, 1 << 20);
}
