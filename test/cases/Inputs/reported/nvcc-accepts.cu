// nvcc takes unqualified isfinite in host code, and asm operands with no comma
// between them.
#include <stdio.h>

template <class T> bool usable(const T *values) { return isfinite(values[0]); }
bool check(const float *values) { return usable(values); }

__global__ void twice_and_thrice(unsigned *out) {
  unsigned two, three;
  asm("mul.lo.u32 %0, %2, 2; mul.lo.u32 %1, %2, 3;" : "=r"(two) "=r"(three) : "r"(out[0]));
  out[1] = two ^ three;
}
