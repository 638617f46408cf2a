// A type that a macro chooses says nothing of an angle made of plain floats. Files with and
// without such a type then agree on the edit to a header.
// RUN: cuda-regfix %s --diff --no-measure --allow=all --checks=-*,regfix-trig-slow-path -- %{sm90} \
// RUN:   | grep '^+' | FileCheck %s
#ifndef REAL
#define REAL float
#endif
#define HALF ((REAL)0.5)

// CHECK: sin(reduced_anglef(scale * (x - 1)))
__device__ float plain(float x, const float scale) { return sin(scale * (x - 1)); }
// CHECK: sin(reduced_real(x * HALF))
__device__ float by_macro(float x) { return sin(x * HALF); }
// CHECK: sin(reduced_real(x + y))
__device__ REAL mixed(float x, REAL y) { return sin(x + y); }
