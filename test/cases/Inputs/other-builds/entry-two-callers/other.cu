#include "mix.h"

__global__ void mix_shifted(const float *t0, const float *t1, const float *t2, const float *t3, const float *t4, const float *t5, const float *t6, const float *t7, const float *t8, const float *t9, const float *t10, const float *t11, const float *t12, const float *t13, const float *t14, const float *t15, const float *t16, const float *t17, const float *t18, const float *t19, const float *t20, const float *t21, const float *t22, const float *t23, float *out) {
  int i = threadIdx.x;
  out[i] = mix(t1, t0, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13, t14, t15, t16, t17, t18, t19, t20, t21, t22, t23, i);
}

void run_shifted(const float *in, float *out) {
  mix_shifted<<<1, 128>>>(in + 0, in + 8, in + 16, in + 24, in + 32, in + 40, in + 48, in + 56, in + 64, in + 72, in + 80, in + 88, in + 96, in + 104, in + 112, in + 120, in + 128, in + 136, in + 144, in + 152, in + 160, in + 168, in + 176, in + 184, out);
}
