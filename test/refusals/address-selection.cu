// RUN: %{why} regfix-dynamic-index
struct Vec {
  float x;
  __device__ Vec(float x) : x(x) {}
  __device__ Vec(const Vec &other) : x(other.x) {}
};

__device__ int shadowed(bool c) {
  int a[2] = {1, 2}, b[2] = {3, 4};
  const int *p = c ? a : b;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: another variable is also called 'a'
  { int a = 5; return p[0] + a; }
}

__device__ int shares_a_declaration(bool c) {
  int a[2] = {1, 2}, b[2] = {3, 4};
  const int *p = c ? a : b, one = 1;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its declaration is not a simple one
  return p[0] + one;
}

__device__ int writes(bool c) {
  int a[2] = {1, 2}, b[2] = {3, 4};
  int *p = c ? a : b;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'p' is used other than to read an element
  p[0] = 0;
  return a[0];
}

// The edit to the outer subscript covers the inner one.
__device__ int overlapping_edits(bool c) {
  int a[2] = {1, 0}, b[2] = {0, 1};
  const int *p = c ? a : b;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its edits overlap, as subscripts nest
  return p[p[0]];
}

__device__ float deduced_copy(bool c) {
  Vec a(1), b(2);
  auto chosen = c ? a : b;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: a copy in each branch could run other constructors
  return chosen.x;
}

__device__ int sizes_differ() {
  int a[2] = {1, 2}, b[3] = {3, 4, 5};
  int *p = a, *q = b;
  int *held = p; p = q; q = held;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the arrays differ in type, or are too large
  return p[0] - q[0];
}

__device__ int named_directly() {
  int a[2] = {1, 2}, b[2] = {3, 4};
  int *p = a, *q = b;
  int *held = p; p = q; q = held;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'a' is also used by its own name
  return p[0] - q[0] + a[1];
}

__device__ void pointers_start_afresh(int *v, int n) {
  int a[2] = {1, 2}, b[2] = {3, 4};
  for (int k = 0; k < n; ++k) {
    int *p = a, *q = b;
    int *held = p; p = q; q = held;
    // WHY: :[[@LINE-1]]:{{.*}} no fix: the pointers are set more often than the arrays are made
    v[k] = p[0] - q[0];
  }
}

__device__ int dereferenced() {
  int a[2] = {1, 2}, b[2] = {3, 4};
  int *p = a, *q = b;
  int *held = p; p = q; q = held;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'p' is used other than to access an element
  return *p - q[0];
}

struct Pair { int first, second; };

__device__ void left_side_writes(Pair *out, bool c) {
  Pair a{1, 2}, b{3, 4};
  out[a.first++] = c ? a : b;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the left side has a side effect
}

struct Forwarding {
  int value;
  Forwarding() = default;
  Forwarding(const Forwarding &) = default;
  template <class T> __device__ Forwarding(T &&) : value(-1) {}
};
__device__ void copies_by_template(Forwarding *out, const Forwarding a, const Forwarding b, bool c) {
  *out = c ? a : b;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: one more copy could be noticed
}

struct Triple : Pair { int third; };
__device__ void slices(Pair *out, Pair a, Triple b, bool c) {
  *out = c ? a : b;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: an operand is no plain object
}

__device__ void optional_operand(Pair *out, Pair a, Pair b, bool c) {
  *out = c ? a :
  // WHY: :[[@LINE-1]]:{{.*}} no fix: another build has other code here
#ifdef EMPTY
      {};
#else
      b;
#endif
}
