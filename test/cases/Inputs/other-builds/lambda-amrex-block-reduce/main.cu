// Reduces scores with a block reduction sized by the macro of an AMReX-style library.
#include "util.h"
#include "amrex.h"
void count(const int *in, int *out, int n) {
  amrex::ParallelFor(4096, [=] __device__(int t) {
    int bins[32] = {};
    for (int k = 0; k < n; ++k) bins[in[t + k] % 32] += k;
    int best = bins[in[t] % 32] + 3 * bins[in[t + 1] % 32];
    best = __reduce_add_sync(~0u, best);
    __shared__ int partial[32];
    if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = best;
    __syncthreads();
    if (threadIdx.x == 0)
      for (int w = 0; w < AMREX_GPU_MAX_THREADS / 32; ++w) atomicAdd(out, partial[w] % 1000);
  });
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count(in, out, 100);
  return report(out, 4096);
}
