// Diffuses heat along a short line for each thread, between two buffers whose length a macro sets.
#include "util.h"
#ifndef CELLS
#define CELLS 6
#endif
__global__ void diffuse(const double *in, double *out, int steps) {
  double a[CELLS], b[CELLS];
  double *now = a, *next = b;
#pragma unroll
  for (int i = 0; i < CELLS; ++i) now[i] = in[threadIdx.x + i];
  for (int s = 0; s < steps; ++s) {
#pragma unroll
    for (int i = 0; i < CELLS; ++i) next[i] = 0.5 * (now[(i + 1) % CELLS] + now[(i + CELLS - 1) % CELLS]);
    double *held = now;
    now = next;
    next = held;
  }
  out[threadIdx.x] = now[0] + now[CELLS / 2];
}
int main() {
  double *in = device_input<double>(65536), *out = device_zeros<double>(1024);
  diffuse<<<1, 1024>>>(in, out, 7);
  return report(out, 1024);
}
