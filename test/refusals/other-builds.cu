// Code and values that only a build with other macros has.
// RUN: %{propose} %s --diff --checks=-*,regfix-shared-local,regfix-trig-slow-path,regfix-local-table,regfix-variable-scope -- %{sm90} 2>&1 | FileCheck %s --check-prefix=WHY

#ifdef WIDE
#define THREADS 256
typedef double real;
#else
#define THREADS 64
typedef float real;
#endif

static __global__ void two_sizes(int *out) { int bins[24] = {}; ++bins[*out]; *out = bins[3]; }
// WHY: :[[@LINE-1]]:{{.*}} at most 128 threads in a block takes a fast kernel
static __global__ void one_size(int *out) { int bins[24] = {}; ++bins[*out]; *out = bins[3]; }
// WHY: :[[@LINE-1]]:{{.*}} at most 64 threads in a block takes a fast kernel
static __global__ void by_macro(int *out) { int bins[24] = {}; ++bins[*out]; *out = bins[3]; }
// WHY: :[[@LINE-1]]:{{.*}} no launch in sight can choose a second kernel
#define LAUNCH(threads) by_macro<<<1, threads>>>(out)
void run(int *out) {
  two_sizes<<<1, 128>>>(out);
  two_sizes<<<1, THREADS>>>(out);
  one_size<<<1, THREADS>>>(out);
  LAUNCH(32);
#ifdef WIDE
  LAUNCH(256);
#endif
}

__device__ real wave(real angle) { return sin(angle); }
// WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): reduce huge angles
__device__ float turn(int i) { return sinf((i & 1023) * THREADS); }
// WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): reduce huge angles

__device__ int peek(const int *values, int i) {
#ifdef WIDE
  const_cast<int *>(values)[0] = i;
#endif
  return values[i];
}
__device__ int through_callee(int i) {
  const int table[2] = {1, 2};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'table' is passed to 'peek', part of which is skipped
  return peek(table, i);
}
__device__ int through_pointer(int i) {
  int table[2] = {1, 2}, *first = table;
#ifdef WIDE
  *first = i;
#endif
  return table[i];
}

__device__ void carried_elsewhere(int *v, int n) {
  int last = 0;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: another build may write it elsewhere, or take other paths (other-builds.cu:[[@LINE+3]])
  for (int i = 0; i < n; ++i) {
v[i] += 1;
#ifdef WIDE
    if (v[i])
#endif
      last = v[i];
    v[i] = last + 1;
  }
}
__device__ void unknown_paths(int *v, int n) {
  int i;
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its scope has a construct that is not understood (other-builds.cu:[[@LINE+1]])
  for (i = 0; i < n; ++i) v[i] = ({ if (v[i]) break; 1; });
}

// WHY: (one_size_is_fast(THREADS)
// WHY: return sin(reduced_real(angle));
