// The host works out the carriers with the function that the device uses for its tremolo.
#include "util.h"
static __host__ __device__ float angular(float hertz) { return 6.2831853f * hertz; }
template <class Body> __global__ void for_each(Body body) { body(blockIdx.x * blockDim.x + threadIdx.x); }

int main() {
  float *out = device_zeros<float>(1024);
  const float carriers[3] = {angular(1000.0f), angular(8000.0f), angular(19000.0f)};
  for_each<<<8, 128>>>([=] __device__(int t) {
    const float seconds = 0.02f * threadIdx.x;
    out[t] = sinf(carriers[t % 3] * seconds) * cosf(angular(4.0f) * seconds);
  });
  return report(out, 1024);
}
