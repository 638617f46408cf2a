// RUN: %{check} regfix-missing-forceinline
__device__ int plain(int x) { return x + 1; }
// FIXED: __device__ __forceinline__ int plain(
static inline __device__ int already_inline(int x) { return x + 2; }
// FIXED: static __forceinline__ __device__ int already_inline(
__device__ __noinline__ int declared_first(int x);
// FIXED: __device__ __forceinline__ int declared_first(int x);
__device__ __noinline__ int declared_first(int x) { return x + 3; }
// FIXED: __device__ __forceinline__ int declared_first(int x) {
struct Member {
  template <class T> __host__ __device__ T get(T x) const { return x; }
  // FIXED: __host__ __device__ __forceinline__ T get(
};

// What must not fire.
// FIXED-NOT: __forceinline__
__device__ int recursive(int x) { return x ? recursive(x - 1) * 2 : 1; }
// WHY: no fix: 'recursive' is recursive
__device__ int pointed_to(int x) { return x; }
// WHY: no fix: 'pointed_to' is virtual, a lambda, or has its address taken
__device__ int (*pointer)(int) = pointed_to;
__device__ int never_called(int x) { return x; }
// WHY-NOT: warning

__global__ void kernel(int *v) {
  *v = plain(*v) + already_inline(*v) + declared_first(*v) + Member().get(*v) +
       recursive(*v) + pointed_to(*v);
}
