// RUN: %{check} regfix-shared-local
#define THREADS 64
__device__ __noinline__ int total(const int *values, int n) { return values[n]; }

__global__ void __launch_bounds__(THREADS) columns(int *v) {
  int bins[8] = {5}; // counts
  // FIXED: const unsigned thread_slot = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  // FIXED-NEXT: // counts
  // FIXED: __shared__ int bins[8][THREADS];
  // FIXED-NEXT: bins[i][thread_slot] = 0;
  // FIXED-NEXT: bins[0][thread_slot] = 5;
  ++bins[*v];
  // FIXED: ++bins[*v][thread_slot];
  *v = bins[2];
}

__device__ int rows(int i) {
  int values[8];
  // FIXED: __shared__ struct { int row[8]; char padding[4]; } values_rows[256];
  values[i] = i;
  return total(values, i);
}
__global__ void small(int *v) { *v = rows(*v); }
__global__ void large(int *v) { *v = rows(*v); }
void launch(int *v) {
  int threads = 32;
  dim3 block(16, 16);
  small<<<1, threads>>>(v);
  large<<<1, block>>>(v);
}

// Rows keep their alignment, and an odd number of its units.
__global__ void __launch_bounds__(32) vector_load(int *v) {
  alignas(16) int quads[8];
  // FIXED: __shared__ struct { alignas(16) int row[8]; char padding[16]; } quads_rows[32];
  quads[*v] = 1;
  *v = reinterpret_cast<int4 *>(quads)->w;
}
__global__ void __launch_bounds__(32) punned(int *v) {
  int words[4];
  // FIXED: __shared__ struct { int row[4]; char padding[4]; } words_rows[32];
  words[*v] = 1;
  *v = reinterpret_cast<char *>(words)[5];
}

__global__ void assigned(int *v) {
  int lone[4];
  // FIXED: __shared__ int lone[4][THREADS];
  lone[*v] = 1;
  *v = lone[1];
}
__global__ void reassigned(int *v) {
  int most[4];
  // FIXED: __shared__ int most[4][192];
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
  // FIXED: auto &marks = marks_rows[thread_slot].row;
  marks[*v] = 1;
#ifdef CLEAR
  marks[0] = 0;
#endif
  *v = marks[1];
}

// An explicit instantiation is no launch that was missed.
template <int N> __global__ void instantiated(int *v) {
  int counts[N];
  // FIXED: __shared__ int counts[N][32];
  counts[*v] = 1;
  *v = counts[1];
}
template __global__ void instantiated<4>(int *);
void launch_instantiated(int *v) { instantiated<4><<<1, 32>>>(v); }

// Only one fits, and the one in the loop gets the room.
__global__ void __launch_bounds__(128) busiest(int *v, int n) {
  int cold[60];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: it does not fit into the shared memory of 'busiest'
  // FIXED: {{^}}  int cold[60];
  int hot[60];
  // FIXED: __shared__ int hot[60][128];
  cold[*v] = 1;
  for (int i = 0; i < n; ++i) hot[v[i]] = i;
  *v = cold[0] + hot[0];
}

// What must not fire.
// FIXED-NOT: One copy

__global__ void changed_size(int *v) {
  int a[8];
  // WHY: no fix: the launch of 'changed_size' on line {{[0-9]+}} has no constant block size
  a[*v] = 1;
  *v = a[1];
}
__global__ void dynamic(int *v) {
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
void launch_others(int *v, int bytes) {
  dim3 block(32);
  block.y = bytes;
  changed_size<<<1, block>>>(v);
  dynamic<<<1, 32, bytes>>>(v);
}
