// Counts values, staging the input in dynamic shared memory in another build.
#include "util.h"
#ifdef STAGED
#define STAGE_BYTES 40960
#else
#define STAGE_BYTES 0
#endif
template <class F> __global__ void __launch_bounds__(128) each(int n, F f) {
  for (int t = blockIdx.x * blockDim.x + threadIdx.x; t < n; t += gridDim.x * blockDim.x) f(t);
}
template <class F> void forall(int n, F f) { each<<<32, 128, STAGE_BYTES>>>(n, f); }
void count(const int *data, int *out, int n) {
  forall(4096, [=] __device__(int t) {
    const int *in = data;
#ifdef STAGED
    extern __shared__ int stage[];
    for (int i = threadIdx.x; i < 10240; i += blockDim.x) stage[i] = data[i];
    __syncthreads();
    in = stage;
#endif
    int bins[32] = {};
    for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
    int best = bins[in[t] % 32] + 3 * bins[in[t + 1] % 32];
    out[t] = best;
  });
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count(in, out, 100);
  return report(out, 4096);
}
