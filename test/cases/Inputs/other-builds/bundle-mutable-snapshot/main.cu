// Sums twenty fields through a helper whose lambda keeps copies of the parameters.
#include "util.h"
__device__ __noinline__ int blend(const int *a, const int *b, const int *c, const int *d, const int *e, const int *f, const int *g,
    const int *h, const int *j, const int *k, const int *l, const int *m, const int *n, const int *o, const int *p, const int *q,
    const int *r, const int *s, const int *u, const int *v, unsigned char shift, int i) {
  auto scaled = [=](int x) { return (x >> shift) + a[i]; };
  return scaled(b[i] + c[i] + d[i] + e[i] + f[i] + g[i] + h[i] + j[i] + k[i]) - scaled(l[i] + m[i] + n[i] + o[i] + p[i] + q[i] + r[i] + s[i] + u[i] + v[i]);
}
__global__ void run(const int *a, const int *b, const int *c, const int *d, const int *e, const int *f, const int *g,
    const int *h, const int *j, const int *k, const int *l, const int *m, const int *n, const int *o, const int *p, const int *q,
    const int *r, const int *s, const int *u, const int *v, unsigned char shift, int *out) {
  for (int i = threadIdx.x; i < 256; i += blockDim.x) out[i] = blend(a, b, c, d, e, f, g, h, j, k, l, m, n, o, p, q, r, s, u, v, shift, i);
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  int mode = 0x102;
  run<<<1, 64>>>(in, in + 1, in + 2, in + 3, in + 4, in + 5, in + 6, in + 7, in + 8, in + 9, in + 10, in + 11, in + 12, in + 13, in + 14, in + 15, in + 16, in + 17, in + 18, in + 19, mode, out);
  return report(out, 256);
}
