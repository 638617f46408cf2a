// A helper from an earlier release lacks a test that the new fix relies on, so it is replaced.
// RUN: %{check} regfix-dynamic-index
#ifndef REGFIX_STORE_AT
#define REGFIX_STORE_AT
template <class T, int N, class Value>
__host__ __device__ __forceinline__ void store_at(T (&items)[N], int index, Value value) {
  // FIXED: __isLocal((const void *)&items[0])) {
  const T element = value;
#pragma unroll
  for (int k = 0; k < int(N); ++k)
    items[k] = k == index ? element : items[k];
}
#endif
// FIXED-NOT: #define

__global__ void marks(int *v) {
  int fixed[8] = {}, added[8] = {};
  // WHY: fix (unmeasured): address it through select chains
  store_at(fixed, v[0], 1);
  added[v[1]] = 2;
  // FIXED: store_at(added, v[1], 2);
  *v = fixed[3] + added[4];
}
