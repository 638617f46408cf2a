#include "util.h"

#ifdef HAVE_GRID_CONSTANT
#define GRID_CONSTANT __grid_constant__
#else
#define GRID_CONSTANT
#endif

struct Job { const int *in; int *out; int n; };

__global__ void rate(const GRID_CONSTANT Job job) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *in = job.in;
  int n = job.n;
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k + 1;
  int best = bins[in[t] % 24] + bins[t % 24];
  job.out[t] = best;
}

int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(4096);
  Job job{in, out, 40};
  rate<<<32, 128>>>(job);
  return report(out, 4096);
}
