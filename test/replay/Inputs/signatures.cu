// Under -rdc, the fixes of these two kernels change their parameters.
#include <cstdio>

constexpr int kCount = 1 << 16;

struct Tables {
  int passes;
  const float *weights;
  float *totals;
};
__constant__ Tables tables;

__global__ void threaded(int stride) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 32; ++k)
    tables.totals[i] += tables.weights[(i + k * stride) % kCount] * tables.passes;
}

__device__ __noinline__ float
mix(char shift, const float *a, const float *b, const float *c, const float *d,
    const float *e, const float *f, const float *g, const float *h, short step,
    const float *j, const float *k, const float *l, const float *m,
    const float *n, const float *o, const float *p, const float *q,
    const float *r, const float *s, const float *t, const float *u,
    const float *v, const float *w, const float *x, const float *y, int i) {
  i = (i + shift) * step % kCount;
  return a[i] + b[i] * c[i] - d[i] + e[i] * f[i] - g[i] + h[i] * j[i] - k[i] +
         l[i] * m[i] - n[i] + o[i] * p[i] - q[i] + r[i] * s[i] - t[i] +
         u[i] * v[i] - w[i] + x[i] * y[i];
}

__global__ void
bundled(float *out, char shift, const float *a, const float *b, const float *c,
        const float *d, const float *e, const float *f, const float *g,
        const float *h, short step, const float *j, const float *k,
        const float *l, const float *m, const float *n, const float *o,
        const float *p, const float *q, const float *r, const float *s,
        const float *t, const float *u, const float *v, const float *w,
        const float *x, const float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int pass = 0; pass < 8; ++pass)
    out[i] += mix(shift, a, b, c, d, e, f, g, h, step, j, k, l, m, n, o, p, q, r,
                  s, t, u, v, w, x, y, i + pass);
}

int main() {
  static float values[kCount + 32];
  for (int i = 0; i < kCount + 32; ++i)
    values[i] = i % 7;
  float *w, *totals;
  cudaMalloc(&w, sizeof values);
  cudaMalloc(&totals, sizeof values);
  cudaMemcpy(w, values, sizeof values, cudaMemcpyHostToDevice);
  cudaMemset(totals, 0, sizeof values);
  Tables own = {2, w, totals};
  cudaMemcpyToSymbol(tables, &own, sizeof own);
  threaded<<<kCount / 256, 256>>>(3);
  bundled<<<kCount / 256, 256>>>(totals, 5, w, w + 1, w + 2, w + 3, w + 4, w + 5,
                                 w + 6, w + 7, 3, w + 8, w + 9, w + 10, w + 11,
                                 w + 12, w + 13, w + 14, w + 15, w + 16, w + 17,
                                 w + 18, w + 19, w + 20, w + 21, w + 22, w + 23);
  cudaMemcpy(values, totals, sizeof values, cudaMemcpyDeviceToHost);
  printf("%g\n", values[100]);
  return cudaGetLastError() != cudaSuccess;
}
