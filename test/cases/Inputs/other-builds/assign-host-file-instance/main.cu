#include "util.h"
#include "slot.h"
__constant__ __align__(16) unsigned char blob[512];
__global__ void step(int n) {
  const Slot<float *> *given = reinterpret_cast<const Slot<float *> *>(blob);
  Slot<float *> a;
  for (int j = 0; j < n; ++j) {
    a = given[j & 1];
    given[2].value[threadIdx.x * 8 + j] = a.value[threadIdx.x * a.stride[0] + j * a.stride[1]];
  }
}
int steps();
int main() {
  float *in = device_input<float>(4096), *out = device_zeros<float>(1024);
  Slot<float *> h[3];
  for (int k = 0; k < 3; ++k) {
    h[k].value = k == 2 ? out : in + 100 * k;
    h[k].stride[0] = 8;
    h[k].stride[1] = 1;
  }
  cudaMemcpyToSymbol(blob, h, sizeof h);
  step<<<1, 32>>>(steps());
  return report(out, 1024);
}
