// A helper of one precision would round the angle in the build with the other.
// RUN: cuda-regfix %s --diff --no-measure --allow=all --checks=-*,regfix-trig-slow-path -- %{sm90} \
// RUN:   | grep '^+' | FileCheck %s --implicit-check-not='sin(small_anglef' --implicit-check-not='sin(reduced_angle' --implicit-check-not=SELECT
// CHECK-COUNT-3: sin(reduced_real(
// CHECK: sin(small_angle(
// CHECK: sinf(small_anglef(
#ifndef REAL
#define REAL float
#endif
typedef REAL real;
template <class T> struct Pair { T x, y; };

__device__ real deduced(const real *p) { auto x = *p; return sin(x); }
__device__ real member(Pair<real> p) { return sin(p.x); }
__device__ real indirect(real **p) { return sin(p[0][1]); }
__device__ real bounded(int i) { return sin(real(i % 100) / 7); }
__device__ float single(int i) { return sinf(i % 100); }
