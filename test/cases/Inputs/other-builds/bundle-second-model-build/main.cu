#include "util.h"
struct Euler { __device__ __noinline__ int flux(const int *rho, const int *mx, const int *my, const int *mz, const int *e, const int *p, const int *c, const int *k, const int *u, const int *v, const int *w, const int *q, const int *r, const int *s, const int *a, const int *b, const int *d, const int *f, const int *g, const int *h, int i) const { return rho[i] + mx[i] + my[i] + mz[i] + e[i] + p[i] + c[i] + k[i] + u[i] + v[i] + w[i] + q[i] + r[i] + s[i] + a[i] + b[i] + d[i] + f[i] + g[i] + h[i]; } };
struct Upwind { __device__ int flux(const int *rho, const int *mx, const int *my, const int *mz, const int *e, const int *p, const int *c, const int *k, const int *u, const int *v, const int *w, const int *q, const int *r, const int *s, const int *a, const int *b, const int *d, const int *f, const int *g, const int *h, int i) const { return rho[i] ^ mx[i] ^ my[i] ^ mz[i] ^ e[i] ^ p[i] ^ c[i] ^ k[i] ^ u[i] ^ v[i] ^ w[i] ^ q[i] ^ r[i] ^ s[i] ^ a[i] ^ b[i] ^ d[i] ^ f[i] ^ g[i] ^ h[i]; } };
template <class Model> __global__ void step(const int *rho, const int *mx, const int *my, const int *mz, const int *e, const int *p, const int *c, const int *k, const int *u, const int *v, const int *w, const int *q, const int *r, const int *s, const int *a, const int *b, const int *d, const int *f, const int *g, const int *h, int *out, Model model) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = model.flux(rho, mx, my, mz, e, p, c, k, u, v, w, q, r, s, a, b, d, f, g, h, t) - model.flux(rho, mx, my, mz, e, p, c, k, u, v, w, q, r, s, a, b, d, f, g, h, t + 1);
}
template <class Model> void solve(const int *in, int *out) { step<<<8, 128>>>(in + 0, in + 1, in + 2, in + 3, in + 4, in + 5, in + 6, in + 7, in + 8, in + 9, in + 10, in + 11, in + 12, in + 13, in + 14, in + 15, in + 16, in + 17, in + 18, in + 19, out, Model()); }
int main(int argc, char **) {
  int *in = device_input<int>(262144), *out = device_zeros<int>(262144);
  solve<Euler>(in, out);
#ifdef WITH_UPWIND
  solve<Upwind>(in, out + 1024);
#endif
  return report(out, 262144);
}
