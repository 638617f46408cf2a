// The host computes the step in the precision of the build; the kernel takes floats.
#include "util.h"
#ifndef REAL
#define REAL float
#endif
static REAL time_step(int cells) { return REAL(1) / REAL(cells); }
__device__ __noinline__ float flux(const float *a, const float *b, const float *c, const float *d, const float *e, const float *f, const float *g, const float *h, const float *p, const float *q, float dt, int i) {
  return dt * (a[i] + b[i] * c[i] + d[i] * e[i] + f[i] * g[i] + h[i] * p[i] + q[i]);
}
__global__ void step(const float *a, const float *b, const float *c, const float *d, const float *e, const float *f, const float *g, const float *h, const float *p, const float *q, float dt, float *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = flux(a, b, c, d, e, f, g, h, p, q, dt, t + 1) - flux(a, b, c, d, e, f, g, h, p, q, dt, t);
}
int main(int argc, char **) {
  (void)argc;
  float *in = device_input<float>(1 << 18), *out = device_zeros<float>(1 << 18);
  step<<<8, 128>>>(in, in + 1, in + 2, in + 3, in + 4, in + 5, in + 6, in + 7, in + 8, in + 9, time_step(64 * argc), out);
  return report(out, 4096);
}
