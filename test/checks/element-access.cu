// Elements that are reached other than by a plain subscript of a plain array.
// RUN: %{check} regfix-dynamic-index
#include <algorithm>
#include <cuda/std/array>

template <class T, int N> struct Open {
  __device__ T &operator[](int i) { return items[i]; }
  __device__ const T &operator[](int i) const { return items[i]; }
  T items[N];
};
__global__ void public_array(int *v, int i, int n) {
  Open<int, 4> open = {};
  open[i] = *v;
  // FIXED: store_at(open.items, i, *v);
  for (int k = 0; k < n; ++k) open[k] += v[k];
  // FIXED: for (int k = 0; k < array_length(open.items); ++k) {
  // FIXED-NEXT: if (k >= n) break;
  *v = open[n];
  // FIXED: *v = select_at(open.items, n);
}

class Closed {
  float items[3];

public:
  __device__ explicit Closed(float first) { items[0] = items[1] = items[2] = first; }
  __device__ float &operator[](int i) { return items[i]; }
};
__global__ void private_array(float *v, int i) {
  Closed closed(*v);
  closed[i] = 1;
  // FIXED: store_at<3>(&closed[0], i, 1);
  *v = closed[0];
}

// The constructor hands `this` on, to a function that does not keep it.
struct Unit {
  __device__ explicit Unit(int axis) : along{} { set(axis); }
  __device__ void set(int axis) { along[axis] = 1; }
  // FIXED: void set(int axis) { store_at(along, axis, 1); }
  float along[3];
};
struct Mask {
  __device__ explicit Mask(int lane) : bits{} { bits[lane] = 1; }
  // FIXED: Mask(int lane) : bits{} { store_at(bits, lane, 1); }
  int bits[3];
};
__global__ void constructed(float *v, int i) {
  Unit unit(i);
  Mask mask(i);
  *v = unit.along[0] + mask.bits[0];
}

__device__ const int &larger(const int &a, const int &b) { return a < b ? b : a; }
__global__ void by_reference(int *v, int i, int j) {
  int a[4] = {v[0], v[1], v[2], v[3]};
  v[0] = std::min(a[i], std::max(a[j], 0));
  // FIXED: v[0] = std::min(select_at(a, i), std::max(select_at(a, j), 0));
  v[1] = std::clamp(a[i], 0, 9) + larger(a[i], j);
  // FIXED: v[1] = std::clamp(select_at(a, i), 0, 9) + larger(select_at(a, i), j);
  v[2] = i < j ? a[i] : a[j];
  // FIXED: v[2] = i < j ? select_at(a, i) : select_at(a, j);
  cuda::std::array<int, 2> pair = {v[4], v[5]};
  v[3] = std::max(pair[i], j);
  // FIXED: v[3] = std::max(select_at(pair, i), j);
}

// Only its name leads to 'top', so no load can see it change.
__global__ void pushes(int *v) {
  int stack[4] = {}, top = *v;
  stack[top++] = v[1];
  // FIXED: store_at(stack, top++, v[1]);
  *v = stack[--top];
  // FIXED: *v = select_at(stack, --top);
}

__global__ void window(float *v, int first, int last) {
  float held[4];
  for (int i = first; i < last; ++i) held[i - first] = v[i];
  // FIXED: #pragma unroll
  // FIXED-NEXT: for (int i = first; i - first < array_length(held); ++i) {
  // FIXED-NEXT: if (i >= last) break;
  *v = held[1];
}

// What must not fire.

__global__ void moving_window(float *v, int first, int last) {
  float held[4];
  for (int i = first; i < last; ++i) {
    // FIXED: for (int i = first; i < last; ++i) {
    held[i - first] = v[i];
    first += v[i] < 0;
  }
  *v = held[1];
}

__global__ void other_origin(float *v, int first, int last, int origin) {
  float held[4];
  for (int i = first; i < last; ++i) held[i - origin] = v[i];
  // FIXED: for (int i = first; i < last; ++i) store_at(held, i - origin, v[i]);
  *v = held[1];
}

// These do more than hand out the element, so a call is no subscript.
struct Reversed {
  __device__ int &operator[](int i) { return items[3 - i]; }
  int items[4];
};
struct Wraps {
  __device__ int &operator[](unsigned char i) { return items[i]; }
  int items[4];
};
__global__ void no_accessors(int *v, int i) {
  Reversed reversed = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: a reference to an element is kept
  Wraps wraps = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: a reference to an element is kept
  reversed[i] = wraps[i] = 1;
  // FIXED: reversed[i] = wraps[i] = 1;
  *v = reversed.items[0] + wraps.items[0];
}

class Points {
  float2 items[4];

public:
  __device__ float2 &operator[](int i) { return items[i]; }
};
__global__ void private_structs(float *v, int i) {
  Points points;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its array is private, and has elements that are no scalars
  points[i].x = 1;
  *v = points[0].x;
}

__global__ void swapped(int *v, int i, int j) {
  Open<int, 4> open = {v[0]};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: an element is swapped with something else
  cuda::std::swap(open[i], open[j]);
  *v = open[0];
}

__device__ int *published;
struct Publishes {
  __device__ Publishes() { published = items; }
  int items[4];
};
struct Derived : Publishes { __device__ Derived() { items[0] = 0; } };
__global__ void escapes(int *v, int i) {
  Publishes own;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'own' has a constructor that may keep its address
  Derived derived;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'derived' has a constructor that may keep its address
  own.items[i] = 1;
  derived.items[i] = 1;
  *v = *published;
}

__device__ int either(const int &a) { return a; }
__device__ int either(int &&a) { return -a; }
__device__ int next(const int &a) { return (&a)[1]; }
__global__ void copy_would_show(int *v, int i) {
  int bound[4] = {v[0]};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: a reference to an element is kept
  const int &least = std::min(bound[i], i);
  bound[0] = 1;
  int overloaded[4] = {v[1]};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: a reference to an element is kept
  int neighbour[4] = {v[2]};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: a reference to an element is kept
  int assigned[4] = {v[3]}, other = 0;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: a reference to an element is kept
  (i < 4 ? assigned[i] : other) = 1;
  *v = least + either(overloaded[i]) + next(neighbour[i]) + assigned[0];
}

__global__ void aliased_top(int *v) {
  int stack[4] = {}, top = *v, *alias = &top;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: on line [[@LINE+1]], the order of side effects matters
  stack[top++] = *alias;
  *v = stack[0];
}

__global__ void reads_top(int *v) {
  int stack[4] = {}, top = *v;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: on line [[@LINE+1]], the order of side effects matters
  stack[top++] = v[top];
  *v = stack[0];
}
