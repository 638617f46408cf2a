// Where other code may launch a kernel, it stays, and a fast kernel stands beside it.
// RUN: %{check} regfix-shared-local
// RUN: nvcc %{sm90} -Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror -c %t/input.cu -o %t/strict.o
struct Table { int rows[8]; };

__global__ void declared(int *v, int n = 4);
// FIXED: constexpr int declared_fast_threads = 256;
// FIXED: __global__ void declared(int *v, int n = 4);
// FIXED-NEXT: __global__ void declared_regfix_fast(int *v, int n = 4);
void early(int *v, dim3 block) { declared<<<1, block>>>(v); }
// FIXED: (declared_is_fast(block)
// FIXED-NEXT: ? declared_regfix_fast<<<1, block>>>(v)
// FIXED-NEXT: : declared<<<1, block>>>(v));
__global__ void declared(int *v, int n) {
  // FIXED: template <int kMaxThreads>
  // FIXED-NEXT: __device__ __forceinline__ void declared_body(int *v, int n) {
  int bins[8] = {n};
  // WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): move it to shared memory (guarded)
  // WHY-NEXT: a launch with at most 256 threads in a block takes a fast kernel; any other runs the original 'declared'
  // WHY-NEXT: assumes that 'declared' is launched with such blocks
  // FIXED: int bins_local[8] = {n};
  // FIXED-NEXT: decltype(bins_local) &bins = SharedRows<struct bins_rows, decltype(bins_local), kMaxThreads>::copy_of(bins_local);
  ++bins[*v];
  *v = bins[2];
}
// FIXED: __global__ void declared(int *v, int n) {
// FIXED-NEXT: declared_body<0>(v, n);
// FIXED: __global__ void __launch_bounds__(declared_fast_threads) declared_regfix_fast(int *v, int n) {
// FIXED-NEXT: declared_body<declared_fast_threads>(v, n);

// The limit is passed down to the function that has the array.
static __device__ int tally(int i) {
  // FIXED: template <int kMaxThreads = 0>
  // FIXED-NEXT: static __device__ int tally(int i) {
  int counts[8];
  // FIXED: decltype(counts_local) &counts = SharedRows<struct counts_rows, {{.*}}>::copy_of(counts_local);
  for (int k = 0; k < 8; ++k) counts[k] = k * i;
  return counts[i & 7];
}
namespace stats {
__device__ inline int nested(int i) { int seen[8] = {}; ++seen[i]; return seen[1]; }
__global__ void calls(int *v, const __grid_constant__ Table table) { *v = tally(*v) + stats::nested(table.rows[1]); }
// FIXED: void calls_body(int *v, const Table &table) { *v = tally<kMaxThreads>(*v) + stats::nested<kMaxThreads>(table.rows[1]); }
} // namespace stats

// A template or a method gets it as the type of one more argument.
template <class T> __device__ T pick(T seed, int i) {
  // FIXED: template <class T, int kMaxThreads = 0> __device__ T pick(T seed, int i, BlockLimit<kMaxThreads> = {}) {
  T values[8] = {seed};
  // FIXED: decltype(values_local) &values = SharedRows<struct values_rows, {{.*}}>::copy_of(values_local);
  ++values[i];
  return values[2];
}
struct Histogram {
  int seed;
  __device__ int peak() const {
    // FIXED: template <int kMaxThreads = 0>
    // FIXED-NEXT: __device__ int peak(BlockLimit<kMaxThreads> = {}) const {
    int cells[8] = {};
    ++cells[seed];
    return cells[1] + pick(1.5f, seed);
    // FIXED: return cells[1] + pick(1.5f, seed, BlockLimit<kMaxThreads>());
  }
};
__global__ void methods(int *v) { *v = Histogram{*v}.peak() + pick<int>(1, *v); }
// FIXED: Histogram{*v}.peak(BlockLimit<kMaxThreads>()) + pick<int>(1, *v, BlockLimit<kMaxThreads>());
void launch_methods(int *v) { methods<<<1, 64>>>(v); }

template <class T, int N> __global__ void generic(T *v, T step) {
  // FIXED: template <int kMaxThreads, class T, int N>
  extern __shared__ int staged[];
  T sums[N] = {};
  sums[*v] += step + *staged;
  *v = sums[1];
}
// FIXED: generic_body<0, T, N>(v, step);

int next_size();
void launch(int *v, int threads, size_t bytes) {
  stats::calls<<<1, dim3(16, 4)>>>(v, Table());
  // FIXED: (stats::calls_is_fast(dim3(16, 4))
  // FIXED-NEXT: ? stats::calls_regfix_fast : stats::calls)<<<1, dim3(16, 4)>>>(v, Table());
  generic<int, 8><<<1, threads + 1, bytes>>>(v, 1);
  // FIXED: (generic_is_fast(threads + 1) && bytes <= 16384
  // A size that cannot be computed twice stays with the original.
  stats::calls<<<1, next_size()>>>(v, Table());
  // FIXED: {{^}}  stats::calls<<<1, next_size()>>>(v, Table());
}

// What must not fire.
// FIXED-NOT: _regfix_fast

__global__ void counts_launches(int *v) {
  static int launches;
  int a[8] = {++launches};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'counts_launches' has a static variable, which would exist twice
  *v = a[*v]++;
}
__global__ void names_itself(int *v) {
  int a[8] = {__func__[1]};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'names_itself' uses its own name
  *v = a[*v]++;
}
__global__ void waits(int *v, volatile int *flag) {
  int a[8] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: the blocks of 'waits' may wait for each other
  while (*flag == 0) {}
  *v = a[*v]++;
}
__global__ void unnamed(int *v, int) {
  int a[8] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: a parameter of 'unnamed' has no plain name
  *v = a[*v]++;
}
__global__ void too_wide(int *v) {
  int a[40] = {};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: it does not fit into the shared memory of 'too_wide' with 512 threads
  *v = a[*v]++;
}
// Another instantiation may call a method that takes no limit.
struct Counter {
  __device__ int count(int i) {
    int a[8] = {};
    // WHY: :[[@LINE-1]]:{{.*}} no fix: no call of 'count' can pass the block size down
    return a[i]++;
  }
};
template <class Policy> __global__ void by_policy(int *v, Policy policy) { *v = policy.count(*v); }
void launch_others(int *v) {
  by_policy<<<1, *v>>>(v, Counter());
  counts_launches<<<1, 32>>>(v);
  names_itself<<<1, 32>>>(v);
  waits<<<1, 32>>>(v, v);
  unnamed<<<1, 32>>>(v, 0);
  too_wide<<<1, 512>>>(v);
}
