#include "util.h"

__device__ __noinline__ float flux(const float *rho, const float *mx, const float *my, const float *mz, const float *e, const float *p, const float *c, const float *k, const float *u, const float *v, const float *w, const float *q, const float *r, const float *s, const float *a, const float *b, const float *d, const float *f, const float *g, const float *h,
    float dt, int i) {
  return (rho[i] + mx[i] + my[i] + mz[i] + e[i] + p[i] + c[i] + k[i] + u[i] + v[i] + w[i] + q[i] + r[i] + s[i] + a[i] + b[i] + d[i] + f[i] + g[i] + h[i]) * dt;
}
__global__ void run(const float *rho, const float *mx, const float *my, const float *mz, const float *e, const float *p, const float *c, const float *k, const float *u, const float *v, const float *w, const float *q, const float *r, const float *s, const float *a, const float *b, const float *d, const float *f, const float *g, const float *h,
    float dt, float *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = flux(rho, mx, my, mz, e, p, c, k, u, v, w, q, r, s, a, b, d, f, g, h, dt, t + 1) - flux(rho, mx, my, mz, e, p, c, k, u, v, w, q, r, s, a, b, d, f, g, h, dt, t);
}

int main(int argc, char **) {
  float *in = device_input<float>(65536), *out = device_zeros<float>(4096);
  const double step = 0.1 / argc;
  run<<<4, 64>>>(in + 0, in + 1, in + 2, in + 3, in + 4, in + 5, in + 6, in + 7, in + 8, in + 9, in + 10, in + 11, in + 12, in + 13, in + 14, in + 15, in + 16, in + 17, in + 18, in + 19, step, out);
  return report(out, 4096);
}
