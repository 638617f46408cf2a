// A refusal to unroll is never printed: select chains take over.
// RUN: %{why} regfix-dynamic-index
#define LOOP for

__device__ int unrolled(const int *v, int n) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): unroll the loops over it (local){{$}}
  for (int i = 0; i < n; ++i) a[i] = v[i];
  return a[0];
}

__device__ int depends_on_data(const int *v) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): address it through select chains (local){{$}}
  a[*v] = 1;
  return a[0];
}

__device__ int counts_by_two(const int *v, int n) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): address it through select chains (local){{$}}
  for (int i = 0; i < n; i += 2) a[i] = v[i];
  return a[0];
}

// Passes beyond the end of the array are fine if they skip the access.
__device__ int no_array_bounds_it(const int *v, int n) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): address it through select chains (local){{$}}
  for (int i = 0; i < n; ++i) if (v[i]) a[i] = v[i];
  return a[0];
}

__device__ int in_a_macro(const int *v, int n) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): address it through select chains (local){{$}}
  LOOP (int i = 0; i < n; ++i) a[i] = v[i];
  return a[0];
}

// With fixed trips, only arrays of more than 16 elements are reported.
__device__ int too_long(const int *v) {
  int a[17] = {};
  // WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): address it through select chains (local){{$}}
  for (int i = 0; i < 300; ++i) a[i % 17] = v[i];
  return a[0];
}

__device__ int own_count(const int *v, int n) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): address it through select chains (local){{$}}
#pragma unroll 2
  for (int i = 0; i < n; ++i) a[i] = v[i];
  return a[0];
}

__device__ int pragma_without_braces(const int *v, int n) {
  int a[4] = {};
  // WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): address it through select chains (local){{$}}
  for (int i = 0; i < n; ++i)
#pragma unroll
    for (int j = 0; j < 2; ++j) a[i] += v[j];
  return a[0];
}

__device__ int large_nest(const int *v, int n) {
  int outer[16] = {};
  // WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): address it through select chains (local){{$}}
  int inner[16] = {};
  // WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): unroll the loops over it
  for (int i = 0; i < n; ++i) {
    outer[i] = v[i];
    for (int j = 0; j < n; ++j) inner[j] += v[i + j];
  }
  return outer[1] + inner[1];
}
