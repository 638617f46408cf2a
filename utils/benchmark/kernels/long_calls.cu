// Twelve pointers travel down two calls that stay out of line. Built with -rdc=true.
#include "buffers.cuh"

__device__ __noinline__ float face(
    const float* a, const float* b, const float* c, const float* d, const float* e, const float* f,
    const float* g, const float* h, const float* i, const float* j, const float* k, const float* l,
    int at) {
  const float flow = fmaf(a[at], b[at], fmaf(c[at], d[at], e[at]));
  return fmaf(flow, fmaf(f[at], g[at], h[at]), fmaf(i[at], j[at], k[at]) * l[at]);
}

__device__ __noinline__ float cell(
    const float* a, const float* b, const float* c, const float* d, const float* e, const float* f,
    const float* g, const float* h, const float* i, const float* j, const float* k, const float* l,
    int at) {
  const float west = face(a, b, c, d, e, f, g, h, i, j, k, l, at);
  return west - face(a, b, c, d, e, f, g, h, i, j, k, l, at + 1);
}

__global__ void long_calls(
    const float* a, const float* b, const float* c, const float* d, const float* e, const float* f,
    const float* g, const float* h, const float* i, const float* j, const float* k, const float* l,
    double* out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = cell(a, b, c, d, e, f, g, h, i, j, k, l, t);
}

extern "C" void launch(Buffers b) {
  const float* v = b.values;
  const int n = kThreads;
  long_calls<<<kGrid, kBlock>>>(v, v + n, v + 2 * n, v + 3 * n, v + 4 * n, v + 5 * n, v + 6 * n,
                                v + 7 * n, v + 8 * n, v + 9 * n, v + 10 * n, v + 11 * n, b.out);
}
