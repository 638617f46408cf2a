// Makes a tone at a default pitch, which another file of the program overrides.
#include "util.h"
__attribute__((weak)) float pitch() { return 0.5f; }
static __global__ void tone(float *out, float step) { out[threadIdx.x] = rintf(1000.0f * sinf(step * threadIdx.x)); }
int main() {
  float *out = device_zeros<float>(256);
  tone<<<1, 256>>>(out, pitch());
  return report(out, 256);
}
