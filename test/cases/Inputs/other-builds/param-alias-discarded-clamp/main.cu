// Evaluates a curve, and in one configuration first clamps its own copy of the last knot.
#include "util.h"
#ifndef CLAMP
#define CLAMP false
#endif
template <class T> struct Curve { T knot[16]; };
template <bool Clamp, class T> __device__ __noinline__ T evaluate(Curve<T> curve, int x) {
  auto &knots = curve.knot;
  if constexpr (Clamp) knots[15] = knots[14];
  return knots[x & 15] + knots[(x + 1) & 15];
}
__global__ void run(const Curve<int> *curves, int *out) {
  const Curve<int> curve = curves[threadIdx.x];
  out[threadIdx.x] = evaluate<CLAMP>(curve, threadIdx.x);
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(64);
  run<<<1, 64>>>(reinterpret_cast<Curve<int> *>(in), out);
  return report(out, 64);
}
