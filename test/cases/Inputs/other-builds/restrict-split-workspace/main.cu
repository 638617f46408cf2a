#include "util.h"
// Adds each sample to one of the sums, and to the total.
__device__ void gather(const int *samples, int count, int groups, long long *__restrict__ sums, long long *__restrict__ total) {
  for (int i = 0; i < count; ++i) {
    sums[samples[i] % groups] += samples[i];
    *total += samples[i];
  }
}
__global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  __shared__ int staged[128][95];
  int *row = staged[threadIdx.x];
  for (int k = 0; k < 64; ++k) row[k] = in[t * 64 + k];
  long long fixed[6] = {}, all = 0, packed[6] = {};
  gather(row, 4 * n, 6, fixed, &all);
  gather(row + 16, 4 * n, n, packed, &packed[0] + n);
  for (int k = 0; k < 6; ++k) out[t * 16 + k] = int(fixed[k]), out[t * 16 + 6 + k] = int(packed[k]);
  out[t * 16 + 12] = int(all);
}

int main() {
  int *in = device_input<int>(16384), *out = device_zeros<int>(16384);
  run<<<2, 128>>>(in, out, 4);
  return report(out, 16384);
}
