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
__global__ void __launch_bounds__(32) vector_load(int *v) {
  int a[8];
  // WHY: no fix: it is also accessed as another type
  a[*v] = 1;
  *v = reinterpret_cast<int4 *>(a)->w;
}
void launch_others(int *v, int bytes) {
  dim3 block(32);
  block.y = bytes;
  changed_size<<<1, block>>>(v);
  dynamic<<<1, 32, bytes>>>(v);
}
