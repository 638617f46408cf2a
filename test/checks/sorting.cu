// From C++20 on std::sort compiles for the device, where it loses elements. That hazard refuses no fix.
// RUN: rm -rf %t && mkdir %t && echo 'DisableFormat: true' > %t/.clang-format
// RUN: grep -v '^ *//' %s > %t/input.cu
// RUN: cuda-regfix %t/input.cu --fix --no-measure --checks=-*,regfix-dynamic-index,regfix-optimization-hazard \
// RUN:   -- -std=c++20 -arch=sm_90 --expt-relaxed-constexpr | FileCheck %s --check-prefix=WHY --implicit-check-not=remark:
// RUN: FileCheck %s < %t/input.cu
#include <algorithm>
#include <iterator>
#define SORT std::sort
#ifndef USED
#define USED 4
#endif

__global__ void whole(int *v) {
  int sum[4] = {v[0], v[1], v[2], v[3]};
  std::sort(sum, sum + 4);
  // CHECK: sort_items<4>(sum);
  // WHY: warning: this call needs the host's memmove
  int ends[3] = {v[4], v[5], v[6]};
  std::sort(std::begin(ends), std::end(ends));
  // CHECK: sort_items(ends);
  int alike[USED] = {v[7], v[8]};
  std::sort(alike, alike + USED);
  // CHECK: sort_items<USED>(alike);
  *v = sum[1] + ends[1] + alike[1];
}

// What must not fire.
// CHECK-NOT: sort_items

struct Key {
  __host__ __device__ bool operator<(const Key &other) const { return of > other.of; }
  int of;
};
__global__ void others(int *v) {
  int head[4] = {v[0]}, tail[4] = {v[1]}, varies[4] = {v[2]}, falling[4] = {v[3]}, many[33] = {v[4]};
  Key keys[4] = {v[5]};
  std::sort(head, head + 3);
  std::sort(tail + 1, tail + 4);
  std::sort(varies, varies + USED);
  std::sort(falling, falling + 4, [](int a, int b) { return a > b; });
  std::sort(many, many + 33);
  std::sort(keys, keys + 4);
  int hidden[4] = {v[6]};
  SORT(hidden, hidden + 4);
  // WHY: no fix: the call that sorts it has a macro or a directive
  *v = head[0] + tail[0] + varies[0] + falling[0] + many[0] + keys[0].of + hidden[0];
}
