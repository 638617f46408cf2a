// Counts samples. A build stages them in dynamic shared memory, whose size a macro adds to the launch.
#include "util.h"
#ifdef STAGED
#define SHARED_BYTES , 10240 * sizeof(int)
#else
#define SHARED_BYTES
#endif
__global__ void count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef STAGED
  extern __shared__ int staged[];
  for (int i = threadIdx.x; i < 10240; i += blockDim.x) staged[i] = in[i];
  __syncthreads();
  in = staged;
#endif
  int bins[28] = {};
  for (int k = 0; k < n; ++k) bins[in[t + k] % 28] += k + 1;
  out[t] += bins[in[t] % 28];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  const int threads = 128;
  count<<<2, threads SHARED_BYTES>>>(in, out, 50);
  return report(out, 65536);
}
