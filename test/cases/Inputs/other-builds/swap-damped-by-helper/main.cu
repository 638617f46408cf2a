#include "util.h"

__device__ double damp(double x) { return x * 0.31; }
__global__ void run(const double *in, double *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  double a[12], b[12];
  double *cur = a, *next = b;
#pragma unroll
  for (int i = 0; i < 12; ++i) cur[i] = in[t + i];
  double total = 0;
  for (int s = 0; s < n; ++s) {
#pragma unroll
    for (int i = 0; i < 12; ++i) next[i] = damp(cur[i] + cur[(i + 1) % 12]);
    double *held = cur;
    cur = next;
    next = held;
    total += cur[0];
  }
  out[t] = total + cur[3];
}

int main(int argc, char **) {
  double *in = device_input<double>(65536), *out = device_zeros<double>(4096);
  run<<<1, 1024>>>(in, out, 7 + argc);
  return report(out, 4096);
}
