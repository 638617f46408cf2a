// RUN: %{why} regfix-parameter-copy
// RUN: %{propose} %s --checks=-*,regfix-parameter-copy -- -arch=sm_60 | FileCheck %s --check-prefix=OLD
struct Big { int of[8]; };
struct Counted { int of[8]; mutable int reads; };
struct Tracked { int of[8]; __device__ Tracked(const Tracked &other) { of[0] = other.of[0]; } };
__device__ int pick(int *values, int i) { return values[i]; }

__global__ void in_a_kernel(Big b, int *v) { *v = b.of[*v]; }
// WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): declare 'b' const __grid_constant__
// OLD: :[[@LINE-2]]:{{.*}} no fix: __grid_constant__ needs sm_70 and CUDA 11.7

__device__ int mutable_member(Counted c, int i) { return c.of[i]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'c' has a mutable member

__device__ int written(Big b, int i) { b.of[i] = 0; return b.of[0]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'b' is written on line [[@LINE-1]]

__device__ void escapes(Big b, const int **kept) { *kept = b.of; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'b' has its address stored in memory

__device__ int compared(Big b, const Big *other, int i) { return &b == other ? 0 : b.of[i]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: the address of 'b' is compared

__device__ int needs_non_const(Big b, int i) { return pick(b.of, i); }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'b' is used as non-const, so const could select another overload

__device__ int copy_constructor(Tracked t, int i) { return t.of[i]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: copying 't' runs code

__device__ int overwrites(Big b, int *v) { v[0] = 0; return b.of[v[1]]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: the argument on line [[@LINE+1]] may change during the call
__device__ int from_memory(Big *b) { return overwrites(*b, b->of); }

constexpr Big Defaults = {{1, 2}};
__device__ int given_constant(Big b, int i) { return b.of[i]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: the argument on line [[@LINE+1]] is a constant that has no address on the device
__device__ int from_host(int i) { return given_constant(Defaults, i); }

template <class... T> __device__ int packed(int i, T... all) { return (all.of[i] + ...); }
// WHY: :[[@LINE-1]]:{{.*}} no fix: it comes from a parameter pack
__device__ int unpacked(const Big *b, int i) { return packed(i, *b); }

// Overloads on const that are no twins.
struct Differs {
  __device__ int get(int i) { return of[i]; }
  __device__ int get(int i) const { return -of[i]; }
  int of[8];
};
__device__ int other_body(Differs d, int i) { return d.get(i); }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'd' is used as non-const, so const could select another overload

struct Narrows {
  __device__ int get(int i) { return of[i]; }
  __device__ char get(int i) const { return of[i]; }
  int of[8];
};
__device__ int other_result(Narrows n, int i) { return n.get(i); }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'n' is used as non-const

struct Counts {
  __device__ int get(int i) { static int calls; return of[i] + calls++; }
  __device__ int get(int i) const { static int calls; return of[i] + calls++; }
  int of[8];
};
__device__ int own_static(Counts c, int i) { return c.get(i); }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'c' is used as non-const

struct Defaults {
  __device__ int get(int i, int by = 1) { return of[i] * by; }
  __device__ int get(int i, int by = 2) const { return of[i] * by; }
  int of[8];
};
__device__ int other_default(Defaults d, int i) { return d.get(i); }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'd' is used as non-const

// The bodies read alike, but call different functions.
__device__ int sign(int &x) { return x; }
__device__ int sign(const int &x) { return -x; }
struct Forwards {
  __device__ int get(int i) { return sign(of[i]); }
  __device__ int get(int i) const { return sign(of[i]); }
  int of[8];
};
__device__ int other_callee(Forwards f, int i) { return f.get(i); }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'f' is used as non-const

struct Twins {
  __device__ int &operator[](int i) { return of[i]; }
  __device__ const int &operator[](int i) const { return of[i]; }
  int of[8];
};
__device__ int through_twin(Twins t, int i) { t[i] = 1; return t[0]; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 't' is written on line [[@LINE-1]]
