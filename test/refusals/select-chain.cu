// RUN: %{why} regfix-dynamic-index
#include <cuda/std/utility>
struct Pair { int x, y; };

__device__ int long_array(int i) {
  int a[65] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'a' is too large for registers (MaxElements)
  a[i] = 1;
  return a[0];
}

__device__ void mark(int *items, int i) { items[i] = 1; }
__device__ int two_sizes(int i) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: a pointer to it may also lead into arrays of other sizes
  int b[6] = {};
  mark(a, i);
  mark(b, i);
  return a[0] + b[0];
}

__device__ int large_matrix(int i, int j) {
  int m[9][9] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: it is too large for registers (MaxElements)
  m[i][j] = 1;
  return m[0][0];
}

__device__ int volatile_elements(int i) {
  volatile int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its elements cannot be copied freely
  a[i] = 1;
  return a[0];
}

__device__ constexpr int in_constexpr(int i) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'in_constexpr' is constexpr, and the helper 'store_at' is not
  a[i] = 1;
  return a[0];
}

__device__ int reversed_subscript(int i) {
  int a[4] = {i};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: a subscript is spelled in a macro, or in an unusual way
  return i[a];
}

__device__ int ordered(int *v) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: on line [[@LINE+1]], the order of side effects matters
  a[v[0]++] = v[0];
  return a[0];
}

__device__ int value_writes_the_array(int i) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the value's side effects may reach the array
  a[i] += a[0]++;
  return a[1];
}

// Before C++20, a lambda cannot capture a structured binding.
__device__ int binding(Pair p) {
  auto [i, amount] = p;
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the update cannot stand in a lambda
  a[i] += amount;
  return a[0];
}

__device__ int parentheses(int i) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the element is in parentheses
  (a[i]) += 1;
  return a[0];
}

__device__ int swapped(int i, int other) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: an element is swapped with something else
  cuda::std::swap(a[i], other);
  return a[0] + other;
}

#define SAME(x) x
__device__ int half_in_macro(int i) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the element is an argument of a macro, and the assignment is not
  SAME(a[i]) = 9;
  return a[0];
}

__device__ int reference(int i) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: a reference to an element is kept on line [[@LINE+1]]
  int &element = a[i];
  element = 1;
  return a[0];
}

__device__ int result_used(int i) {
  int a[4] = {i};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the result of the assignment on line [[@LINE+1]] is used
  return a[i] += 2;
}

struct Bytes { char of[12]; };
__device__ int linked(const Bytes &bytes, int i) { return bytes.of[i]; }
__device__ int through_linked(int i) {
  Bytes own = {{char(i), 2}};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: where 'linked' is not inlined, as under -rdc, nvcc cannot compile
  return linked(own, i);
}

union Block { unsigned words[3]; unsigned short halves[6]; };
__host__ __device__ unsigned punned_on_host(unsigned key) {
  Block block = {{1, 2, 3}};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: it is a member of a union, in code that also runs on the host
  block.halves[key % 6] = key;
  return block.words[key % 3];
}
