#include "util.h"

#ifdef VECTORIZE
#define ALIGNED __align__(16)
#else
#define ALIGNED
#endif

__device__ inline int sum4(const int *p) {
#ifdef VECTORIZE
  int4 q = *reinterpret_cast<const int4 *>(p);
  return q.x + q.y + q.z + q.w;
#else
  return p[0] + p[1] + p[2] + p[3];
#endif
}

static __global__ void gather(const int *in, int *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  ALIGNED int w[24];
  for (int k = 0; k < 24; ++k) w[k] = in[t + k];
  for (int k = 0; k < n; ++k) w[in[t + k] % 24] += k;
  out[t] = sum4(w + 4 * (in[t] % 6));
}

int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(4096);
  gather<<<32, 128>>>(in, out, 40);
  return report(out, 4096);
}
