#include "util.h"
struct Taps { int weight[16]; };
// Weights in a thread's own memory have not been scaled yet.
__device__ __noinline__ int tap(const int *weight, int k) { return __isLocal(weight) ? 2 * weight[k & 15] : weight[k & 15]; }
__global__ void run(Taps taps, const int *in, int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = tap(taps.weight, in[t]) + tap(in, t);
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  Taps taps;
  for (int k = 0; k < 16; ++k) taps.weight[k] = k * k;
  run<<<8, 128>>>(taps, in, out);
  return report(out, 1 << 20);
}
