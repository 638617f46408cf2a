#include "util.h"
#include "crowd.cuh"
#if __CUDA_ARCH__ >= 800
#define THREADS 576
#else
#define THREADS 640
#endif
template <int D> __global__ void mix(int *v) { crowd<D>(v + (blockIdx.x * blockDim.x + threadIdx.x) * 128); }
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  mix<8><<<1, THREADS>>>(out);
  if (argc > 1) mix<116><<<1, THREADS>>>(in);
  return report(out, 1 << 20);
}
