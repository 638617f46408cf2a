// RUN: %{why} regfix-missing-forceinline
#define OUT_OF_LINE __noinline__
#define INLINE inline

__device__ OUT_OF_LINE int kept_out(int x) { return x; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'kept_out' is kept out of line through a macro or an attribute

__device__ INLINE int inline_in_a_macro(int x) { return x; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: its 'inline' is spelled in a macro

__device__ int recursive(int x) { return x < 2 ? 1 : x * recursive(x - 1); }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'recursive' is recursive

__device__ int pointed_to(int x) { return x; }
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'pointed_to' is virtual, a lambda, or has its address taken
__device__ int (*chosen)(int) = pointed_to;

// nvcc only warns of a jump past an initialiser.
__device__ int unparsed(int x) { switch (x) { case 0: int y = 1; return y; default: return x; } }
// WHY: :[[@LINE-1]]:{{.*}} no fix: not all of 'unparsed' could be parsed

__global__ void calls(int *v) {
  *v = kept_out(*v) + inline_in_a_macro(*v) + recursive(*v) + pointed_to(*v) + unparsed(*v);
}
