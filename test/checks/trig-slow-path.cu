// RUN: %{check} regfix-trig-slow-path
#include <curand_kernel.h>

__global__ void proved(float *v, double *d, curandState *state, unsigned char c) {
  v[0] = sinf(6.28f * curand_uniform(state));
  // FIXED: sinf(small_anglef(6.28f * curand_uniform(state)));
  v[1] = cosf(fmodf(v[1], 6.28f) + threadIdx.x);
  // FIXED: cosf(small_anglef(fmodf
  v[2] = tanf(fminf(fmaxf(v[2], -1.f), 1.f));
  // FIXED: tanf(small_anglef(fminf
  d[0] = sin(acos(d[0]) / 3 + c);
  // FIXED: sin(small_angle(acos
  for (int k = 0; k < 100; ++k) d[k] = cos(0.5 * k);
  // FIXED: cos(small_angle(0.5 * k))
}

// Where no range is proved, none is stated.
// FIXED-NOT: small_angle

__global__ void unproved(float *v, int n) {
  v[0] = sinf(v[0]);
  // WHY: fix (unmeasured): reduce huge angles
  // FIXED: sinf(reduced_anglef(v[0]));
  v[1] = sinf(fminf(v[1], 1.f));
  // FIXED: sinf(reduced_anglef(fminf
  v[2] = sinf(0.001f * n);
  // FIXED: sinf(reduced_anglef(0.001f
  float angle = 1;
  for (int k = 0; k < n; ++k) angle *= 2;
  v[3] = sinf(angle);
  // FIXED: sinf(reduced_anglef(angle));
  v[4] = sinf(v[4] - floorf(v[5]));
  // FIXED: sinf(reduced_anglef(v[4]
  v[5] = sinf(1.f / (threadIdx.x * 0.5f));
  // FIXED: sinf(reduced_anglef(1.f
  v[6] = sinf(2.f);
  // FIXED: sinf(2.f);
}
