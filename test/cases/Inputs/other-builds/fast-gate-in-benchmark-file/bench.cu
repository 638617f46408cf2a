#include "bench.h"
static __global__ void gate(volatile int *go, int *out) {
  const long long start = clock64();
  while (*go == 0 && clock64() - start < 500000000) {}
  out[0] += 1000 * *go;
}
void hold_stream(int *go, int *out) { gate<<<1, 1>>>(go, out); }
