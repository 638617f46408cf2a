#include "util.h"

#ifdef USE_DOUBLE
typedef double real;
#else
typedef float real;
#endif
constexpr int kMaxOrder = 32;

__global__ void smooth(const real *in, real *out, int order, int passes) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  real c[kMaxOrder];
  for (int k = 0; k < order; ++k) c[k] = in[t + k];
  real carry = 0;
  for (int p = 0; p < passes; ++p)
    for (int k = 0; k < order; ++k) {
      carry = c[k] - carry;
      c[k] = carry;
    }
  out[t] = carry;
}

int main() {
  real *in = device_input<real>(8192), *out = device_zeros<real>(4096);
  smooth<<<4, 1024>>>(in, out, 30, 3);
  return report(out, 4096);
}
