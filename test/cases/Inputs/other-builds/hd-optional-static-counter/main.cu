// Counts values in two kernels, and in a profiling build numbers the calls.
#include "util.h"
#ifdef PROFILE
#define NUMBER_CALL(total) { static unsigned calls; atomicMax(total, int(atomicAdd(&calls, 1u))); }
#else
#define NUMBER_CALL(total)
#endif
__device__ inline int score(const int *in, int t, int n, int *total) {
    NUMBER_CALL(total)
    int bins[32] = {};
    for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
    int best = bins[in[t] % 32] + 3 * bins[in[t + 1] % 32];
    return best;
}
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = score(in, t, n, out + 4095);
}
static __global__ void __launch_bounds__(64) recount(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] += score(in, t + 1, n, out + 4095);
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<16, 128>>>(in, out, 100);
  recount<<<16, 64>>>(in, out, 50);
  return report(out, 4096);
}
