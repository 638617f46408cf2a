// RUN: %{check} regfix-device-printf
#include <cstdio>
#define SAY(x) printf("%d\n", x)

__global__ void leftovers(int *v) {
  printf("v=%d\n", *v); // why it is here
  // FIXED: #ifdef DEVICE_DEBUG
  // FIXED-NEXT: printf("v=%d\n", *v); // why it is here
  // FIXED-NEXT: #endif
  if (threadIdx.x == 0) {
    printf("first %d\n", *v);
  }
  // FIXED: #ifdef DEVICE_DEBUG
  // FIXED-NEXT: if (threadIdx.x == 0) {
  if (*v > 9) {
    printf("clamped %d\n", *v);
    *v = 9;
  }
  // FIXED: if (*v > 9) {
  // FIXED-NEXT: #ifdef DEVICE_DEBUG
  if (*v) printf("a %d\n", *v); else ++*v;
  // FIXED: if (*v) {
  // FIXED-NEXT: #ifdef DEVICE_DEBUG
  // FIXED: #endif
  // FIXED-NEXT: } else ++*v;
}

// What must not fire.
// FIXED-NOT: DEVICE_DEBUG

__global__ void others(int *v) {
  if (*v < 0) printf("invalid count %d\n", *v);
  // WHY: no fix: it is an error report, to judge by its text
  SAY(*v);
  // WHY: no fix: it is spelled in a macro
  printf("%d\n", atomicAdd(v, 1));
  // WHY: no fix: an argument has side effects
}
__host__ __device__ void both_sides(int v) { printf("%d\n", v); }
// WHY: no fix: 'both_sides' prints on the host too
__global__ void print_table(int *v) { printf("%d\n", *v); }
// WHY: no fix: printing is what 'print_table' is for
void host(int v) { printf("%d\n", v); }
// WHY-NOT: warning
