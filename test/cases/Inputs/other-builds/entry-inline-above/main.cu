#include "util.h"
#include "mix.h"
#ifdef INLINE_LOCALLY
#include "mix.cu"
#endif

__global__ void mix_all(const float *s0, const float *s1, const float *s2, const float *s3, const float *s4, const float *s5, const float *s6, const float *s7, const float *s8, const float *s9, const float *s10, const float *s11, const float *s12, const float *s13, const float *s14, const float *s15, const float *s16, const float *s17, const float *s18, const float *s19, const float *s20, const float *s21, const float *s22, const float *s23, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = mix(s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, s12, s13, s14, s15, s16, s17, s18, s19, s20, s21, s22, s23, i);
}

int main() {
  float *in = device_input<float>(8192), *out = device_zeros<float>(2048);
  mix_all<<<2, 128>>>(in + 0, in + 8, in + 16, in + 24, in + 32, in + 40, in + 48, in + 56, in + 64, in + 72, in + 80, in + 88, in + 96, in + 104, in + 112, in + 120, in + 128, in + 136, in + 144, in + 152, in + 160, in + 168, in + 176, in + 184, out);
  return report(out, 2048);
}
