// RUN: %{check} regfix-dynamic-index
#include <array>
#include <cuda/std/array>
constexpr int kMost = 6;
struct Point { float x, y; };

__device__ void fill(float *to, int n) {
  for (int i = 0; i <= n; ++i) to[i] = i;
  // FIXED: #pragma unroll
  // FIXED: for (int i = 0; i <= kMost; ++i) {
  // FIXED-NEXT: if (i > n) break;
}
__global__ void through_helper(float *v, int n) {
  float a[kMost];
  fill(a, n);
  *v = a[n];
  // FIXED: *v = select_at(a, n);
}

__global__ void shapes(float *v, int i, int j) {
  float m[2][3] = {};
  m[i][j] = *v;
  // FIXED: store_at(m, i, j, *v);
  Point p[2] = {};
  p[i++].y *= 2;
  // FIXED: update_at(p, i++, [&](auto &element) { element.y *= 2; });
  cuda::std::array<int, 4> order = {3, 2, 1, 0};
  ++order[order[j]];
  // FIXED: update_at(order, select_at(order, j), [&](auto &element) { ++element; });
  std::array<float, 2> pair = {v[1], v[2]};
  cuda::std::swap(pair[i], pair[j]);
  // FIXED: swap_at(pair, i, j);
  unsigned char bytes[4] = {};
  bytes[j] = i;
  // FIXED: store_byte(bytes, j, i);
  unsigned counts[4] = {};
  counts[j] += 2;
  // FIXED: apply_at(counts, j, [](auto &element) { element += 2; });
  counts[j] -= 1u / counts[j];
  // FIXED: apply_at(counts, j, [amount = 1u / select_at(counts, j)](auto &element) { element -= amount; });
  float sums[4] = {};
  sums[j] += expf(i);
  // FIXED: apply_at(sums, j, [amount = expf(i)](auto &element) { element += amount; });
  *v = sums[0] + counts[0] + m[0][1] + p[j].y + order[0] + pair[0] + bytes[1];
  // FIXED: select_at(p, j).y
}

__global__ void not_every_pass(float *v, int n) {
  float a[4] = {};
  // The loop may run past 4, so the array does not bound it.
  for (int i = 0; i < n; ++i) {
    // FIXED: for (int i = 0; i < n; ++i) {
    v[i] = 0;
    if (i < 4) a[i] = v[n];
  }
  *v = a[1];
}

__global__ void both_branches(float *v, int n) {
  float a[4];
  for (int i = 0; i < n; ++i) {
    // FIXED: for (int i = 0; i < array_length(a); ++i) {
    if (v[i] > 0) a[i] = v[i];
    else a[i] = 0;
  }
  for (int i = 0; i < n; ++i) {
    // FIXED: for (int i = 0; i < n; ++i) {
    if (v[i] > 1) a[i] = 1;
    else v[i] = 0;
  }
  *v = a[1];
}

__global__ void tuned(float *v, int n) {
  float a[4];
#pragma unroll 1
  // FIXED: #pragma unroll 1
  for (int i = 0; i < n; ++i) a[i] = v[i];
  *v = a[0];
}

// The helper tests whose memory it has.
__device__ void clear(float *p, int i) { p[i] = 0; }
// FIXED: store_at<4>(p, i, 0);
__global__ void also_shared(float *v, int i) {
  __shared__ float common[4];
  float own[4] = {1, 2, 3, 4};
  clear(own, i);
  clear(common, i);
  *v = own[0] + common[0];
}

// What must not fire.
// FIXED-LABEL: float get(
// FIXED-NOT: _at

__device__ float get(const float *p, int i) { return p[i]; }
__global__ void two_sizes(float *v, int i) {
  float small[2] = {v[0]}, large[3] = {v[1]};
  // WHY-COUNT-2: no fix: a pointer to it may also lead into arrays of other sizes
  *v = get(small, i) + get(large, i);
}

__global__ void order_matters(int *v, int i) {
  int a[4] = {};
  // WHY: no fix: on line {{[0-9]+}}, the order of side effects matters
  a[i] = i++;
  *v = a[0];
}

__global__ void too_large(float *v, int i) {
  float a[100] = {};
  // WHY: no fix: 'a' is too large for registers
  a[i] = 1;
  *v = a[0];
}

__global__ void written_through(float *v, bool c) {
  float a[2] = {}, b[2] = {};
  float *p = c ? a : b;
  // WHY: no fix: 'p' is used other than to read an element
  p[0] = 1;
  *v = a[0] + b[0];
}
