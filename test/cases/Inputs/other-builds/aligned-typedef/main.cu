#include "util.h"

typedef int Window[24] __attribute__((aligned(16)));

static __global__ void gather(const int *in, int *out, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  Window w;
  for (int k = 0; k < 6; ++k)
    reinterpret_cast<int4 *>(w)[k] = reinterpret_cast<const int4 *>(in)[t % 1024 + k];
  for (int k = 0; k < n; ++k) w[in[t + k] % 24] += k;
  int4 q = reinterpret_cast<int4 *>(w)[in[t] % 6];
  out[t] = q.x + q.y + q.z + q.w;
}

int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(4096);
  gather<<<32, 128>>>(in, out, 40);
  return report(out, 4096);
}
