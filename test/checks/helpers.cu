// Every helper that a fix can insert compiles, and does what the subscript did.
// RUN: nvcc %{sm90} -I%{source}/lib/Rewrite/Helpers %s -o %t && %t

#include "Angles.cuh"
#include "ByteShifts.cuh"
#include "SelectChains.cuh"
#include "SortItems.cuh"
#include "SwapContents.cuh"
#include <cuda/std/array>

#define EXPECT(holds) failures += !(holds)

#define TRY_SHAPE(kind, extent, items)                                         \
  store##kind extent(items, i, 7);                                             \
  update##kind extent(items, i, [](auto &element) { element += 2; });          \
  EXPECT(items[i] == 9 && items[i ^ 1] == 0 && select##kind extent(items, i) == 9)

#define TRY_MORE(extent, items)                                                \
  apply_at extent(items, i, [](auto &element) { element += 1; });              \
  swap_at extent(items, i, i ^ 1);                                             \
  EXPECT(items[i] == 0 && items[i ^ 1] == 10)

__host__ __device__ int failures_at(int i) {
  int failures = 0, words[12] = {}, behind[12] = {}, matrix[12][2] = {};
  unsigned char bytes[12] = {}, bytes_behind[12] = {};
  cuda::std::array<int, 12> boxed = {};
  cuda::std::array<unsigned char, 12> boxed_bytes = {};
  TRY_SHAPE(_at, , words);
  TRY_SHAPE(_at, , boxed);
  TRY_SHAPE(_at, <12>, (behind + 0));
  TRY_MORE(, words);
  TRY_MORE(, boxed);
  TRY_MORE(<12>, (behind + 0));
  TRY_SHAPE(_byte, , bytes);
  TRY_SHAPE(_byte, , boxed_bytes);
  TRY_SHAPE(_byte, <12>, (bytes_behind + 0));
  store_at(matrix, i, 1, 7);
  update_at(matrix, i, 1, [](int &element) { element += 2; });
  EXPECT(matrix[i][0] == 0 && matrix[i][1] == 9 && select_at(matrix, i, 1) == 9);
  behind[i] = 3;
  swap_contents(words, behind);
  EXPECT(words[i] == 3 && behind[i] == 0);
  EXPECT(small_anglef(i) == i && small_angle(i) == i);
  EXPECT(reduced_anglef(i) == i && reduced_angle(i) == i);
  EXPECT(reduced_real(0.1f * i) == 0.1f * i && reduced_real(0.1 * i) == 0.1 * i);
  return failures;
}

// A network that sorts every row of zeros and ones sorts anything.
template <int N> __host__ __device__ int sort_failures() {
  int failures = 0;
  for (int bits = 0; bits < 1 << N; ++bits) {
    int items[N], zeros = 0;
    for (int k = 0; k < N; ++k) {
      items[k] = bits >> k & 1;
      zeros += !items[k];
    }
    sort_items(items);
    for (int k = 0; k < N; ++k)
      EXPECT(items[k] == (k >= zeros));
  }
  return failures;
}

__global__ void on_device(int *index) { *index = failures_at(*index) + sort_failures<3>(); }

int main() {
  int failures = sort_failures<1>() + sort_failures<2>() + sort_failures<7>() + sort_failures<8>();
  for (int i = 0; i < 12; ++i)
    failures += failures_at(i);
  return failures != 0;
}
