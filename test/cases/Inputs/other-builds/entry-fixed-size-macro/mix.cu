#include "mix.h"

#ifdef FIXED_SIZE
#define n 200
#endif

constexpr int version = 2;

__device__ float mix(int n_given, const float *s0, const float *s1, const float *s2, const float *s3, const float *s4, const float *s5, const float *s6, const float *s7, const float *s8, const float *s9, const float *s10, const float *s11, const float *s12, const float *s13, const float *s14, const float *s15, const float *s16, const float *s17, const float *s18, const float *s19, const float *s20, const float *s21, const float *s22, const float *s23, int i) {
#ifndef FIXED_SIZE
  const int n = n_given;
#endif
  return i < n ? 1 * s0[i] + 2 * s1[i] + 3 * s2[i] + 4 * s3[i] + 5 * s4[i] + 6 * s5[i] + 7 * s6[i] + 8 * s7[i] + 9 * s8[i] + 10 * s9[i] + 11 * s10[i] + 12 * s11[i] + 13 * s12[i] + 14 * s13[i] + 15 * s14[i] + 16 * s15[i] + 17 * s16[i] + 18 * s17[i] + 19 * s18[i] + 20 * s19[i] + 21 * s20[i] + 22 * s21[i] + 23 * s22[i] + 24 * s23[i] : 0.f;
}
