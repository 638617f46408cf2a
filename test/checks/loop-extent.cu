// A loop may be cut at an array's extent only if a further pass would reach the
// access. A thread that stops first has a defined end, which must stay.
// RUN: %{check} regfix-dynamic-index
#include <cassert>

__device__ void note(int *log, int i) { asm volatile("st.u32 [%0], %1;" ::"l"(log), "r"(i)); }
__global__ void harmless_call(float *v, int *log, int n) {
  float a[4];
  for (int i = 0; i < n; ++i) {
    // FIXED: if (i >= n) break;
    note(log, i);
    a[i] = v[i];
  }
  *v = a[0] + a[3];
}

__global__ void real_bound(float *v, double width) {
  float a[4];
  for (int i = 0; i < width; ++i) {
    // FIXED: if (!(i < width)) break;
    a[i] = v[i];
  }
  *v = a[0] + a[3];
}

// FIXED-LABEL: int trapping(
// FIXED-NOT: break
__device__ int trapping(int i) { if (i >= 4) asm("trap;"); return 0; }
__device__ void exiting(int i) { if (i >= 4) asm volatile("exit;"); }
__device__ void wrapped(int i) { exiting(i); }
__device__ void asserting(int i) { assert(i < 4); }
struct Guard { __device__ Guard(int i) { exiting(i); } };
struct LateGuard { int i; __device__ LateGuard(int i) : i(i) {} __device__ ~LateGuard() { exiting(i); } };
__device__ void (*hook)(int);
__device__ void hooked(int i) { hook(i); }

__global__ void by_trap(float *v, int n) {
  float a[4];
  for (int i = 0; i < n; ++i) { trapping(i); a[i] = v[i]; }
  *v = a[0] + a[3];
}
__global__ void by_exit(float *v, int n) {
  float a[4];
  for (int i = 0; i < n; ++i) { wrapped(i); a[i] = v[i]; }
  *v = a[0] + a[3];
}
__global__ void by_assertion(float *v, int n) {
  float a[4];
  for (int i = 0; i < n; ++i) { asserting(i); a[i] = v[i]; }
  *v = a[0] + a[3];
}
__global__ void by_constructor(float *v, int n) {
  float a[4];
  for (int i = 0; i < n; ++i) { Guard guard(i); a[i] = v[i]; }
  *v = a[0] + a[3];
}
__global__ void by_destructor(float *v, int n) {
  float a[4];
  for (int i = 0; i < n; ++i) { { LateGuard guard(i); } a[i] = v[i]; }
  *v = a[0] + a[3];
}
__global__ void by_pointer(float *v, int n) {
  float a[4];
  for (int i = 0; i < n; ++i) { hooked(i); a[i] = v[i]; }
  *v = a[0] + a[3];
}
__global__ void in_the_value(float *v, int n) {
  float a[4];
  for (int i = 0; i < n; ++i) a[i] = trapping(i) + v[i];
  *v = a[0] + a[3];
}
__global__ void in_an_earlier_declarator(float *v, int n) {
  float a[4] = {v[0], v[1], v[2], v[3]};
  for (int i = 0; i < n; ++i) { float x = trapping(i), y = a[i]; v[i] = x + y; }
}
// WHY: warning: 'a' is indexed at run time
