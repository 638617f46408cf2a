// Keeps running sums and passes them to a long filter that is never inlined.
#include "util.h"
#ifndef TAPS
#define TAPS 6
#endif
__device__ __noinline__ double long_filter(const double *in, int rounds) {
  double state[TAPS];
#pragma unroll
  for (int k = 0; k < TAPS; ++k) state[k] = in[k];
  for (int r = 0; r < rounds; ++r)
#pragma unroll
    for (int k = 0; k < TAPS; ++k) state[k] = fmax(state[k], state[(k + 1) % TAPS] - r);
  double sum = 0;
#pragma unroll
  for (int k = 0; k < TAPS; ++k) sum += state[k];
  return sum;
}
#ifndef BINS
#define BINS 4
#endif
__global__ void run(const double *in, double *out, int n) {
  double bin[BINS] = {};
  for (int i = 0; i < n; ++i) bin[int(in[threadIdx.x + i]) % BINS] += i;
  out[threadIdx.x] = bin[0] - bin[BINS - 1];
  out[threadIdx.x] += long_filter(in + threadIdx.x, n);
}
int main() {
  double *in = device_input<double>(65536), *out = device_zeros<double>(512);
  run<<<1, 512>>>(in, out, 9);
  return report(out, 512);
}
