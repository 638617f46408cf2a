// Looks up month lengths, and in the leap-year configuration patches February first.
#include "util.h"
#ifndef LEAP
#define LEAP false
#endif
template <bool Leap, class T> __global__ void lengths(const int *in, T *out) {
  T days[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  auto &february = days[1];
  if constexpr (Leap) ++february;
  out[threadIdx.x] = days[in[threadIdx.x] % 12] - february;
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  lengths<LEAP><<<1, 256>>>(in, out);
  return report(out, 256);
}
