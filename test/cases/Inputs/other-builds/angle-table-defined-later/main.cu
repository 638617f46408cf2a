// A bank of tones; the table is declared first, and defined further down.
#include "util.h"
extern const float bank[3];
static __global__ void tone(float *out, float omega) { out[threadIdx.x] += sinf(omega * threadIdx.x) + cosf(omega * threadIdx.x); }
static void play(float *out) {
  for (int k = 0; k < 3; ++k) tone<<<1, 256>>>(out, bank[k]);
}
#ifdef RADIO
const float bank[3] = {540.f, 1000.f, 1600.f};
#else
const float bank[3] = {0.5f, 1.f, 2.f};
#endif

int main() {
  float *out = device_zeros<float>(4096);
  play(out);
  return report(out, 4096);
}
