// The general mode of a series counts its values. A weighted series has its own, in its namespace.
#include "util.h"
template <class Series> __device__ int mode(const Series &s, int t, int n) {
  int seen[24] = {}, best = 0;
  for (int k = 0; k < n; ++k) {
    const int v = s.at(t + k) % 24;
    ++seen[v];
    if (seen[v] > seen[best]) best = v;
  }
  return best;
}
struct Dense {
  const int *p;
  __device__ int at(int i) const { return p[i]; }
};
namespace survey {
struct Weighted {
  const int *p, *weight;
  __device__ int at(int i) const { return p[i]; }
};
__device__ int mode(const Weighted &s, int t, int n) {
  int best = t;
#pragma unroll
  for (int k = 1; k < 64; ++k)
    if (k < n && s.weight[t + k] > s.weight[best]) best = t + k;
  return s.at(best) % 24;
}
}
template <class Series> __global__ void modes(Series s, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] += mode(s, t, n);
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536), *out = device_zeros<int>(65536);
  modes<<<4, 128>>>(Dense{in}, out, 50);
  modes<<<4, 128>>>(survey::Weighted{in, in + 4000}, out, 50);
  return report(out, 65536);
}
