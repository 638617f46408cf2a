#pragma once

__attribute__((nonnull(2))) __device__ float mix(const float *s0, const float *s1, const float *s2, const float *s3, const float *s4, const float *s5, const float *s6, const float *s7, const float *s8, const float *s9, const float *s10, const float *s11, const float *s12, const float *s13, const float *s14, const float *s15, const float *s16, const float *s17, const float *s18, const float *s19, const float *s20, const float *s21, const float *s22, const float *s23, float *trace, int i);
