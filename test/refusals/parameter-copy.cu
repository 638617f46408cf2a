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
