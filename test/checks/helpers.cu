// Every helper that a fix can insert does what the plain code did, and compiles without a warning.
// DEFINE: %{flags} = -std=c++20 -I%{source}/lib/Rewrite/Helpers
// DEFINE: %{nvcc} = %{flags} -arch=sm_90 --expt-relaxed-constexpr
// RUN: rm -rf %t && mkdir %t && cd %t && echo 'DisableFormat: true' > .clang-format && cp %s a.cu
// RUN: cuda-regfix a.cu --fix --no-measure --header-filter=none --checks=-*,regfix-dynamic-index -- %{nvcc}
// Five verbs and three for bytes, each for an array, a std::array and a pointer, and three for a matrix.
// RUN: grep -c '^#define REGFIX_' a.cu | grep -x 27

// DEFINE: %{strict} = nvcc %{nvcc} -Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror a.cu
// RUN: %{strict} -o plain && ./plain
// RUN: %{strict} -ccbin clang++ -allow-unsupported-compiler -c

// With these macros the host takes the path of a GPU through them.
// DEFINE: %{host} = clang++ -x c++ %{flags} -w -D__CUDA_ARCH__=900 -D__host__= -D__device__= -D__forceinline__=inline
// RUN: %{host} '-D__isLocal(address)=true' -D__trap=__builtin_trap a.cu -o chains && ./chains
// RUN: not --crash ./chains longer
#include <array>
#include <math.h>
#include <string.h>
#include <utility>
#ifdef __CUDACC__
#include "Angles.cuh"
#include "Guards.cuh"
#endif
#include "SortItems.cuh"
#include "Values.cuh"

#define HD __host__ __device__

HD bool behind(unsigned *words, int i) {
  words[i] = 7;
  words[i] *= 2;
  words[i] += 1;
  std::swap(words[i], words[i ^ 1]);
  return words[i] == 0 && words[i ^ 1] == 15;
}
HD bool bytes_behind(unsigned char *bytes, int i) {
  bytes[i] = 7;
  bytes[i] *= 2;
  return bytes[i] == 14 && bytes[i ^ 1] == 0;
}
HD bool by_pointer(int i) {
  unsigned words[8] = {};
  unsigned char bytes[8] = {};
  return behind(words, i) && bytes_behind(bytes, i);
}

HD bool arrays(int i) {
  unsigned words[8] = {}, matrix[8][2] = {};
  unsigned char bytes[8] = {};
  words[i] = 7;
  words[i] *= 2;
  words[i] += 1;
  std::swap(words[i], words[i ^ 1]);
  bytes[i] = 7;
  bytes[i] *= 2;
  matrix[i][i & 1] = 7;
  matrix[i][i & 1] *= 2;
  return words[i] == 0 && words[i ^ 1] == 15 && bytes[i] == 14 && bytes[i ^ 1] == 0 &&
         matrix[i][i & 1] == 14 && matrix[i][~i & 1] == 0;
}

HD bool boxed(int i) {
  std::array<unsigned, 8> words = {};
  std::array<unsigned char, 8> bytes = {};
  words[i] = 7;
  words[i] *= 2;
  words[i] += 1;
  std::swap(words[i], words[i ^ 1]);
  bytes[i] = 7;
  bytes[i] *= 2;
  return words[i] == 0 && words[i ^ 1] == 15 && bytes[i] == 14 && bytes[i ^ 1] == 0;
}

HD bool others(int i) {
  int left[2] = {i, 1}, right[2] = {2, 3};
  swap_contents(left, right);
  struct Counted { HD Counted() {} HD Counted(const Counted &) {} } kept;
  bool holds = value_of(left[1]) == 3 && right[0] == i && &value_of(kept) == &kept;
#ifdef __CUDACC__
  holds &= small_anglef(i) == i && small_angle(i) == i && reduced_anglef(i) == i &&
           reduced_angle(i) == i && reduced_real(0.1f * i) == 0.1f * i && reduced_real(0.1 * i) == 0.1 * i;
  if (i < 0) stop_program();
#endif
  return holds;
}

// A network that sorts every row of zeros and ones sorts anything.
template <int N> bool sorts() {
  for (int bits = 0; bits < 1 << N; ++bits) {
    int items[N], zeros = 0;
    for (int k = 0; k < N; ++k) {
      items[k] = bits >> k & 1;
      zeros += !items[k];
    }
    sort_items(items);
    for (int k = 0; k < N; ++k)
      if (items[k] != (k >= zeros)) return false;
  }
  return true;
}

#ifdef __CUDACC__
__global__ void on_device(int *i) { *i = by_pointer(*i) && arrays(*i) && boxed(*i) && others(*i); }
#endif

int main(int count, char **) {
  bool holds = sorts<1>() && sorts<2>() && sorts<7>() && sorts<8>();
  // An index that the array behind a pointer cannot have stops the program.
  for (int i = 0; i < 8 * count; ++i)
    holds &= by_pointer(i) && arrays(i) && boxed(i) && others(i);
  return !holds;
}
