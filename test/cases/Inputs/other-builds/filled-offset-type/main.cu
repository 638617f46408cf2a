// Steps to a neighbouring cell, with an index type that the build chooses.
#include "util.h"
#ifdef LARGE_GRIDS
typedef size_t index_t;
#else
typedef int index_t;
#endif
__host__ __device__ inline index_t walk(const int *in, index_t cell, int n) {
  index_t step[12];
  step[0] = -65;
  step[1] = -64;
  step[2] = -63;
  step[3] = -1;
  step[4] = 1;
  step[5] = 63;
  step[6] = 64;
  step[7] = 65;
  step[8] = -128;
  step[9] = -2;
  step[10] = 2;
  step[11] = 128;
  for (int k = 0; k < n; ++k) cell += step[in[cell] % 12];
  return cell;
}
static __global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = int(walk(in, t + 1024, n));
}

int main(int argc, char **) {
  int *in = device_input<int>(65536);
  int *out = device_zeros<int>(4096);
  run<<<8, 128>>>(in, out, 3 + argc);
  return report(out, 4096);
}
