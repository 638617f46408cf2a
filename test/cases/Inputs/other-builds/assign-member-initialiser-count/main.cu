#include "util.h"
#include "slot.h"
__global__ void setup(Slot<float *> *s, float *in) { s->value = in; s->rows = 8; s->cols = 1; s->serial = 0; }
__global__ void step(Slot<float *> **table, float *out, int n) {
  Slot<float *> a;
  a = *table[0];
  for (int j = 0; j < n; ++j) out[threadIdx.x * 8 + j] = a.value[threadIdx.x * a.rows + j * a.cols];
}
__global__ void count(float *out) { out[1000] = made; }
int main() {
  float *in = device_input<float>(4096), *out = device_zeros<float>(1024);
  auto *s = device_zeros<Slot<float *>>(1);
  auto **table = device_zeros<Slot<float *> *>(1);
  cudaMemcpy(table, &s, sizeof s, cudaMemcpyHostToDevice);
  setup<<<1, 1>>>(s, in);
  step<<<1, 32>>>(table, out, 8);
  count<<<1, 1>>>(out);
  return report(out, 1024);
}
