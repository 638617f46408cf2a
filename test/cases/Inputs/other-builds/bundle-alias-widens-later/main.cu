// The kernel takes its time as real, and the helper as float. Later, real becomes double.
#include "util.h"
typedef float real;
__device__ __noinline__ int flux(const int *rho, const int *mx, const int *my, const int *mz, const int *e, const int *p, const int *c, const int *q, const int *u, const int *v, const int *w, const int *r, const int *s, const int *a, const int *b, const int *d, const int *f, const int *g, float time, int i) {
  return 1 * rho[i] + 2 * mx[i] + 3 * my[i] + 4 * mz[i] + 5 * e[i] + 6 * p[i] + 7 * c[i] + 8 * q[i] + 9 * u[i] + 10 * v[i] + 11 * w[i] + 12 * r[i] + 13 * s[i] + 14 * a[i] + 15 * b[i] + 16 * d[i] + 17 * f[i] + 18 * g[i] + int(time) % 7;
}
__global__ void run(const int *rho, const int *mx, const int *my, const int *mz, const int *e, const int *p, const int *c, const int *q, const int *u, const int *v, const int *w, const int *r, const int *s, const int *a, const int *b, const int *d, const int *f, const int *g, real time, int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = flux(rho, mx, my, mz, e, p, c, q, u, v, w, r, s, a, b, d, f, g, time, t + 1) - flux(rho, mx, my, mz, e, p, c, q, u, v, w, r, s, a, b, d, f, g, time, t) + int((long long)time % 1000);
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536);
  int *out = device_zeros<int>(4096);
  run<<<4, 128>>>(in + 0, in + 1, in + 2, in + 3, in + 4, in + 5, in + 6, in + 7, in + 8, in + 9, in + 10, in + 11, in + 12, in + 13, in + 14, in + 15, in + 16, in + 17, 123456789.0 + argc, out);
  return report(out, 4096);
}
