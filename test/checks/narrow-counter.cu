// 64-bit counters become int where their values fit and a kernel is short of registers.
// RUN: rm -rf %t && mkdir %t && grep -v '^//' %s > %t/input.cu
// RUN: echo 'DisableFormat: true' > %t/.clang-format
// DEFINE: %{measure} = cuda-regfix %t/input.cu --checks=-*,regfix-register-pressure
// RUN: %{measure} --explain-only -- %{sm90} | FileCheck %s --check-prefix=FOUND
// RUN: %{measure} --diff -- %{sm90} | grep '^+ ' | FileCheck %s --implicit-check-not='{{int (unb|neg|inc|str|ref)}}'
#include <cstdint>
#define ROLLED _Pragma("unroll 1")
__device__ __forceinline__ int64_t read(const int64_t &x) { return x; }

// The first four may not fit, so only the last three are found.
// FOUND: 3 patterns had no measured effect
__global__ void __maxnreg__(24) nest(const float *in, float *out, int n, int64_t wide, int from) {
  float sum = 0;
  ROLLED for (int64_t unbounded = 0; unbounded < wide; ++unbounded)
  ROLLED for (int64_t negative = from; negative < n; ++negative)
  ROLLED for (int64_t inclusive = 0; inclusive <= n; ++inclusive)
  ROLLED for (int64_t strided = 0; strided < n; strided += 2)
  ROLLED for (int64_t referred = threadIdx.x; referred < n; ++referred)
  ROLLED for (int64_t row = threadIdx.y; row < n; ++row)
  ROLLED for (int64_t column = threadIdx.x; column < n; ++column)
    sum += in[row * n + column] + in[read(referred)] + in[unbounded] * in[negative] + in[inclusive] * in[strided];
  *out = sum;
}
// The product still has 64 bits.
// CHECK: for (int row = threadIdx.y; row < n; ++row)
// CHECK: in[static_cast<int64_t>(row) * n + column]

// An edit far from the loop may widen this member, so it is no fourth pattern.
struct Job { unsigned short first; };
__global__ void from_member(const float *in, float *out, Job job) {
  ROLLED for (int64_t row = job.first; row < 900; ++row) *out += in[row];
}
