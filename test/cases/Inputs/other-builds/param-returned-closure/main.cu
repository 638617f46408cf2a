// Looks values up in a table that is passed by value while a functor updates the original.
#include "util.h"
struct Table { int v[16]; };
struct Decay { Table &table; __device__ void operator()(int i) const { table.v[i] /= 2; } };
template <class F> __device__ __noinline__ int sweep(Table table, const int *in, int n, F touched) {
  int sum = 0;
  for (int k = 0; k < n; ++k) { sum += table.v[in[k] % 16]; touched(in[k] % 16); }
  return sum;
}
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  Table table;
  for (int i = 0; i < 16; ++i) table.v[i] = in[t + i];
  Decay decay{table};
  out[t] = sweep(table, in + t, n, decay) + table.v[3];
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 100);
  return report(out, 4096);
}
