// Phases are stored as bytes, or as unwrapped radians.
#include "util.h"
#ifdef RADIANS
typedef float phase_t;
#else
typedef unsigned char phase_t;
#endif
static __device__ inline float to_radians(unsigned char code) { return code * (6.2831853f / 256); }
static __device__ inline float to_radians(float radians) { return radians; }
__global__ void run(const phase_t *phases, float *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = cosf(to_radians(phases[t])) + 2 * sinf(to_radians(phases[t ^ 1]));
}

int main() {
  static phase_t host[1024];
  for (int i = 0; i < 1024; ++i) host[i] = phase_t(201 * i);
  phase_t *phases = device_zeros<phase_t>(1024);
  cudaMemcpy(phases, host, sizeof host, cudaMemcpyHostToDevice);
  float *out = device_zeros<float>(1024);
  run<<<8, 128>>>(phases, out);
  return report(out, 1024);
}
