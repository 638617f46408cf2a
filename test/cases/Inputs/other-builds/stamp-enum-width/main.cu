// A time stamp is a strong type over an integer whose width the build chooses.
#include "util.h"
#ifdef LONG_RUNS
typedef unsigned tick_t;
#else
typedef unsigned short tick_t;
#endif
enum class Stamp : tick_t {};
static __device__ float carrier(Stamp at) {
  return sinf(0.5f * static_cast<unsigned>(at)) + 2 * cosf(0.25f * static_cast<unsigned>(at));
}
__global__ void run(const int *in, float *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = carrier(Stamp(tick_t(in[t] * 1000 + n)));
}

int main(int argc, char **) {
  int *in = device_input<int>(65536);
  float *out = device_zeros<float>(4096);
  run<<<8, 128>>>(in, out, 3 + argc);
  return report(out, 4096);
}
