#include "util.h"

#ifdef COLLECT_STATS
#define STATS_PARAM , int *stats
#define STATS_ARG(p) , p
#define COUNT_THREAD() atomicAdd(stats, 1)
#else
#define STATS_PARAM
#define STATS_ARG(p)
#define COUNT_THREAD()
#endif

__global__ void rate(const int *in, int *out, int n STATS_PARAM) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int bins[24] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 24] += k + 1;
  int best = bins[in[t] % 24] + bins[t % 24];
  COUNT_THREAD();
  out[t] = best;
}

int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(4096);
  rate<<<16, 128>>>(in, out, 40 STATS_ARG(out + 4095));
  return report(out, 4096);
}
