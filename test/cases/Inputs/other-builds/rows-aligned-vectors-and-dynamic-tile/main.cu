// A local struct with 32-byte alignment sits beside a static counter and a dynamic tile.
#include "util.h"
struct alignas(32) Bins { int v[24]; };
static __global__ void count(const int *in, int *out, int n) {
  extern __shared__ int tile[];
  __shared__ int total;
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x == 0) total = 0;
  for (int k = threadIdx.x; k < 3068; k += blockDim.x) tile[k] = in[k];
  __syncthreads();
  Bins b = {};
  for (int k = 0; k < n; ++k) b.v[tile[t + k] % 24] += k + 1;
  atomicAdd(&total, b.v[in[t] % 24]);
  __syncthreads();
  out[t] = total + b.v[3];
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  count<<<4, 384, 3068 * sizeof(int)>>>(in, out, 50);
  return report(out, 65536);
}
