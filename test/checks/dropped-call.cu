// Every warning is listed, so the other cases must be silent.
// RUN: cuda-regfix --lint '--checks=-*,regfix-optimization-hazard' %s \
// RUN:   -- -std=c++20 -arch=sm_90 --expt-relaxed-constexpr \
// RUN:   | FileCheck %s --implicit-check-not=warning: --implicit-check-not=remark:
//
// The premise: nvcc makes no store of the first kernel, and keeps those of the last.
// RUN: nvcc -std=c++20 -arch=sm_90 --expt-relaxed-constexpr -w -ptx %s -o %t.ptx
// RUN: FileCheck %s --check-prefix=PTX < %t.ptx
// PTX: .entry copies(
// PTX-NOT: st.global
// PTX: .entry
// PTX: .entry works(
// PTX: st.global
#include <algorithm>
#include <array>
#include <string_view>

extern "C" __global__ void copies(int *to, const int *from, int n) {
  // CHECK: :[[@LINE+2]]:3: warning: this call needs the host's memmove, which nvcc silently leaves out of device code
  // CHECK: :[[@LINE+1]]:3: note: write the loop out, or use Thrust or cuda::std
  std::copy(from, from + n, to);
}

template <class T> __host__ __device__ bool alike(const T &a, const T &b) {
  // CHECK: :[[@LINE+1]]:12: warning: this call needs the host's memcmp
  return a == b;
}
__global__ void compares(bool *out, const std::array<int, 4> *rows) {
  *out = alike(rows[0], rows[1]) && alike(rows[0][0], 1);
}

__global__ void measures(int *out, const char *text) {
  // CHECK: :[[@LINE+1]]:20: warning: this call needs the host's strlen
  std::string_view view(text);
  // CHECK: :[[@LINE+1]]:15: warning: this call needs the host's memchr
  *out = view.find('a');
}

__host__ __device__ void for_the_host(int *to, const int *from) { std::copy(from, from + 2, to); }
__host__ __device__ void by_side(int *to, const int *from) {
#ifdef __CUDA_ARCH__
  *to = *from;
#else
  std::copy(from, from + 1, to);
#endif
}
constexpr void by_time(int *to, const int *from) {
  if (std::is_constant_evaluated())
    std::copy(from, from + 1, to);
  else
    *to = *from;
}
template <bool Whole> __device__ void by_argument(int *to, const int *from) {
  if (Whole)
    std::copy(from, from + 1, to);
  *to = Whole && std::equal(from, from + 2, to);
}
__host__ __device__ constexpr std::array<int, 3> sorted(std::array<int, 3> items) {
  std::sort(items.begin(), items.end());
  return items;
}

extern "C" __global__ void works(int *to, const int *from, float *real, char *text, int n) {
  std::copy(from, from + n, real);
  std::fill(text, text + n, 'a');
  std::reverse(to, to + n);
  constexpr std::string_view name("four");
  const int length = std::string_view("four").size();
  static_assert(std::string_view("four").size() == length);
  to[n] = std::max(from[0], from[1]) + length + sizeof(std::copy(from, from + n, to));
  constexpr auto table = [] { return sorted({3, 1, 2}); }();
  to[4] = table[n];
  by_side(to + 1, from);
  by_time(to + 2, from);
  by_argument<false>(to + 3, from);
}
