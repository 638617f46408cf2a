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

template <class Real> __global__ void from_table(Real *v) {
  const int turns[2][2] = {{0, 4}, {2, -6}};
  v[0] = sin(Real(2) * Real(3.14159) * turns[threadIdx.x % 2][threadIdx.y % 2]);
  // FIXED: sin(small_angle(Real(2)
}
template __global__ void from_table(float *);

// On the host, the helper lets any angle pass.
static __host__ __device__ float wave(float phase) { return cosf(phase); }
// FIXED: cosf(small_anglef(phase))
__global__ void waves(float *v) { *v = wave(threadIdx.x); }
float reference(float phase) { return wave(phase); }

// A build chooses this type, so the width of no type is relied on.
template <class Count> __global__ void cycles(float *v, Count *ticks, unsigned frame) { *v = sinf(frame % 100) + *ticks; }
// FIXED: sinf(small_anglef(frame % 100))
template __global__ void cycles(float *, int *, unsigned);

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

#ifndef TURNS
#define TURNS 4
#endif
__constant__ const float c_phase[2] = {1, 2};

__global__ void from_other_tables(float *v, int i) {
  const float large[2] = {1, 1e6f}, configured[2] = {1, TURNS}, given[2] = {1, v[9]};
  float written[2] = {1, 2};
  written[i] = v[8];
  v[0] = sinf(large[i]);
  // FIXED: sinf(reduced_anglef(large
  v[1] = sinf(configured[i]);
  // FIXED: sinf(reduced_anglef(configured
  v[2] = sinf(given[i]);
  // FIXED: sinf(reduced_anglef(given
  v[3] = sinf(written[i]);
  // FIXED: sinf(reduced_anglef(written
  v[4] = sinf(c_phase[i]);
  // FIXED: sinf(reduced_anglef(c_phase
  v[5] = sinf((float)TURNS * 2.f * threadIdx.x);
  // FIXED: sinf(reduced_anglef((float)TURNS
}
