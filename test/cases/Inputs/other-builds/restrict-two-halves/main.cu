#include "util.h"
// The state holds three positions and then three velocities.
__device__ void advance(long long *__restrict__ pos, long long *__restrict__ vel, int wall, long long dt) {
  for (int k = 0; k < 3; ++k) vel[k] -= dt;
  pos[wall] = 0;
  for (int k = 0; k < 3; ++k) pos[k] += vel[k];
}
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  long long state[6];
  for (int k = 0; k < 6; ++k) state[k] = row[k];
  for (int i = 0; i < n; ++i) advance(state, state + 3, row[8 + i] % 3, 2);
  for (int k = 0; k < 6; ++k) out[t * 6 + k] = int(state[k]);
}

int main() {
  int *in = device_input<int>(16384), *out = device_zeros<int>(16384);
  run<<<2, 128>>>(in, out, 4);
  return report(out, 16384);
}
