// RUN: %{check} regfix-shared-local
#define THREADS 64
__device__ __noinline__ int total(const int *values, int n) { return values[n]; }

__global__ void __launch_bounds__(THREADS) columns(int *v) {
  int bins[8] = {5}; // counts
  // FIXED: const unsigned thread_slot = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  // FIXED-NEXT: // counts
  // FIXED: __shared__ int bins_by_thread[8][THREADS];
  // FIXED-NEXT: bins_by_thread[i][thread_slot] = 0;
  // FIXED-NEXT: bins_by_thread[0][thread_slot] = 5;
  ++bins[*v];
  // FIXED: ++bins_by_thread[*v][thread_slot];
  *v = bins[2];
}

__device__ int rows(int i) {
  int values[8];
  // FIXED: decltype(values_local) &values = SharedRows<struct values_rows, decltype(values_local), kMaxThreads>
  values[i] = i;
  return total(values, i);
}
static __global__ void small(int *v) { *v = rows(*v); }
static __global__ void large(int *v) { *v = rows(*v); }
void launch(int *v) {
  int threads = 32;
  dim3 block(16, 16);
  small<<<1, threads>>>(v);
  large<<<1, block>>>(v);
}

// Rows keep their alignment, and an odd number of its units.
__global__ void __launch_bounds__(32) vector_load(int *v) {
  alignas(16) int quads[8];
  // FIXED: decltype(quads_local) &quads = SharedRows<struct quads_rows, decltype(quads_local), vector_load_threads, 49152, __alignof__(quads_local)>
  quads[*v] = 1;
  *v = reinterpret_cast<int4 *>(quads)->w;
}
__global__ void __launch_bounds__(32) punned(int *v) {
  int words[4];
  // FIXED: decltype(words_local) &words = SharedRows<struct words_rows, decltype(words_local), punned_threads>
  words[*v] = 1;
  *v = reinterpret_cast<char *>(words)[5];
}

static __global__ void assigned(int *v) {
  int lone[4];
  // FIXED: __shared__ int lone_by_thread[4][THREADS];
  lone[*v] = 1;
  *v = lone[1];
}
static __global__ void reassigned(int *v) {
  int most[4];
  // FIXED: __shared__ int most_by_thread[4][reassigned_threads];
  most[*v] = 1;
  *v = most[1];
}
void launch_assigned(int *v, bool wide) {
  dim3 line, tile(32);
  line.x = THREADS;
  assigned<<<1, line>>>(v);
  tile.y = 2;
  if (wide) tile.x = 96;
  tile.x = 16;
  reassigned<<<1, tile>>>(v);
}

// A skipped branch could not name a column, but it can name a row.
__global__ void __launch_bounds__(32) skipped_write(int *v) {
  int marks[3];
  // FIXED: decltype(marks_local) &marks = SharedRows<struct marks_rows, {{.*}}>::copy_of(marks_local);
  marks[*v] = 1;
#ifdef CLEAR
  marks[0] = 0;
#endif
  *v = marks[1];
}

// An explicit instantiation would need the launch bounds too, so the kernel stays.
template <int N> static __global__ void instantiated(int *v) {
  int counts[N];
  // FIXED: decltype(counts_local) &counts = SharedRows<struct counts_rows, decltype(counts_local), kMaxThreads>
  counts[*v] = 1;
  *v = counts[1];
}
template __global__ void instantiated<4>(int *);
void launch_instantiated(int *v) { instantiated<4><<<1, 32>>>(v); }

// A row takes what a column cannot spell: its type and its value come from the local.
struct Pair { int x, y; };
typedef int Row[2];
__global__ void __launch_bounds__(32) declarations(int *v) {
  int unsized[] = {1, 2, 3};
  // FIXED: decltype(unsized_local) &unsized = SharedRows<struct unsized_rows, {{.*}}>::copy_of(unsized_local);
  Row hidden[4];
  // FIXED: decltype(hidden_local) &hidden = SharedRows<struct hidden_rows, {{.*}}>::copy_of(hidden_local);
  Pair pairs[2] = {{1, 2}, {3, 4}};
  // FIXED: decltype(pairs_local) &pairs = SharedRows<struct pairs_rows, {{.*}}>::copy_of(pairs_local);
  unsized[*v] = hidden[*v][0] = pairs[*v].x = 1;
  *v = unsized[0] + hidden[0][0] + pairs[0].x;
}

// Only one fits, and the one in the loop gets the room.
__global__ void __launch_bounds__(128) busiest(int *v, int n) {
  int cold[60];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: it does not fit into the shared memory of 'busiest'
  // FIXED: {{^}}  int cold[60];
  int hot[60];
  // FIXED: __shared__ int hot_by_thread[60][busiest_threads];
  cold[*v] = 1;
  for (int i = 0; i < n; ++i) hot[v[i]] = i;
  *v = cold[0] + hot[0];
}

// What must not fire.
// FIXED-NOT: One copy

__global__ void __launch_bounds__(32) dynamic(int *v) {
  extern __shared__ int rest[];
  int a[8];
  // WHY: no fix: 'dynamic' gets an unknown amount of dynamic shared memory
  a[*v] = *rest;
  *v = a[1];
}
__global__ void __launch_bounds__(1024) over_the_limit(int *v) {
  __shared__ int tile[8192];
  int a[8];
  // WHY: no fix: with 1024 threads, 'over_the_limit' would need 65536 B
  a[*v] = tile[*v];
  *v = a[1];
}
