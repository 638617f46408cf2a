// Mixes twenty channels, with a float mixer and a double one that also takes an offset.
#include "util.h"
__device__ __noinline__ float mix(const float *a, const float *b, const float *c, const float *d, const float *e, const float *f, const float *g,
    const float *h, const float *j, const float *k, const float *l, const float *m, const float *n, const float *o, const float *p, const float *q,
    const float *r, const float *s, const float *u, const float *v, float gain, int i) {
  return (a[i] + b[i] + c[i] + d[i] + e[i] + f[i] + g[i] + h[i] + j[i] + k[i] + l[i] + m[i] + n[i] + o[i] + p[i] + q[i] + r[i] + s[i] + u[i] + v[i]) * gain;
}
__device__ double mix(const float *a, const float *b, const float *c, const float *d, const float *e, const float *f, const float *g,
    const float *h, const float *j, const float *k, const float *l, const float *m, const float *n, const float *o, const float *p, const float *q,
    const float *r, const float *s, const float *u, const float *v, double gain, int i, double offset = 0.0) {
  return (double(a[i]) + b[i] + c[i] + d[i] + e[i] + f[i] + g[i] + h[i] + j[i] + k[i] + l[i] + m[i] + n[i] + o[i] + p[i] + q[i] + r[i] + s[i] + u[i] + v[i]) * gain + offset;
}
__global__ void master(const float *a, const float *b, const float *c, const float *d, const float *e, const float *f, const float *g,
    const float *h, const float *j, const float *k, const float *l, const float *m, const float *n, const float *o, const float *p, const float *q,
    const float *r, const float *s, const float *u, const float *v, float gain, double *out) {
  const int t = threadIdx.x;
  out[t] = mix(a, b, c, d, e, f, g, h, j, k, l, m, n, o, p, q, r, s, u, v, gain, t + 1);
  out[t] -= mix(a, b, c, d, e, f, g, h, j, k, l, m, n, o, p, q, r, s, u, v, gain, t);
}
int main() {
  float *in = device_input<float>(4096);
  double *out = device_zeros<double>(128);
  master<<<1, 128>>>(in, in + 1, in + 2, in + 3, in + 4, in + 5, in + 6, in + 7, in + 8, in + 9, in + 10, in + 11, in + 12, in + 13, in + 14, in + 15, in + 16, in + 17, in + 18, in + 19, 0.3f, out);
  return report(out, 128);
}
