// Takes the second largest of nine readings with a vendor library's descending sort.
#include "util.h"
#include "ranking.h"
__global__ void runner_up(const int *in, int *out) {
  int readings[9];
#pragma unroll
  for (int k = 0; k < 9; ++k) readings[k] = in[threadIdx.x + k];
  sort(readings, readings + 9);
  out[threadIdx.x] = readings[1];
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  runner_up<<<1, 256>>>(in, out);
  return report(out, 256);
}
