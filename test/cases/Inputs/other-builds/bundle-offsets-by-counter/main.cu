#include "util.h"
__device__ __noinline__ int flux(const int *rho, const int *mx, const int *my, const int *mz, const int *e, const int *p, const int *c, const int *k, const int *u, const int *v, const int *w, const int *q, const int *r, const int *s, const int *a, const int *b, const int *d, const int *f, const int *g, const int *h, int i) {
  return 5 * rho[i] + mx[i] + my[i] + mz[i] + e[i] + p[i] + c[i] + k[i] + u[i] + v[i] + w[i] + q[i] + r[i] + s[i] + a[i] + b[i] + d[i] + f[i] + g[i] + h[i];
}
__global__ void step(const int *w, const int *q, const int *r, const int *s, const int *a, const int *b, const int *d, const int *f, const int *g, const int *h, int *out, const int *rho, const int *mx, const int *my, const int *mz, const int *e, const int *p, const int *c, const int *k, const int *u, const int *v) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = flux(rho, mx, my, mz, e, p, c, k, u, v, w, q, r, s, a, b, d, f, g, h, t + 1) - flux(rho, mx, my, mz, e, p, c, k, u, v, w, q, r, s, a, b, d, f, g, h, t);
}
#define FIELD (in + 64 * __COUNTER__) // the next plane
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  step<<<8, 128>>>(FIELD, FIELD, FIELD, FIELD, FIELD, FIELD, FIELD, FIELD, FIELD, FIELD, out, FIELD, FIELD, FIELD, FIELD, FIELD, FIELD, FIELD, FIELD, FIELD, FIELD);
  return report(out, 1 << 20);
}
