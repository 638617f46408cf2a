// The functions that would have to pass a __constant__ pointer along.
// RUN: %{why} regfix-constant-pointer

__global__ void read_late_type();
struct Cell { int x; };
__constant__ Cell *late_type;
// WHY: :[[@LINE-1]]:{{.*}} no fix: the type of 'late_type' may not be known to 'read_late_type'
__global__ void read_late_type() { late_type->x = 1; }
void run_late_type(Cell *p) { cudaMemcpyToSymbol(late_type, &p, sizeof p); read_late_type<<<1, 1>>>(); }

__constant__ int *exported;
// WHY: :[[@LINE-1]]:{{.*}} no fix: the signature of 'read_exported' is not ours to change
extern "C" __global__ void read_exported() { *exported = 1; }
void run_exported(int *p) { cudaMemcpyToSymbol(exported, &p, sizeof p); read_exported<<<1, 1>>>(); }

__constant__ int *unlaunched;
// WHY: :[[@LINE-1]]:{{.*}} no fix: no launch of 'read_unlaunched' is in sight
__global__ void read_unlaunched() { *unlaunched = 1; }
void set_unlaunched(int *p) { cudaMemcpyToSymbol(unlaunched, &p, sizeof p); }

__constant__ int *indirect;
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'read_indirect' is used other than in a direct launch
__global__ void read_indirect() { *indirect = 1; }
void run_indirect(int *p) {
  cudaMemcpyToSymbol(indirect, &p, sizeof p);
  cudaLaunchKernel((void *)read_indirect, 1, 1, nullptr, 0, 0);
}

__constant__ int *shadowed;
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'read_shadowed' has a variable called 'shadowed'
__device__ void store(int x) { *shadowed = x; }
__global__ void read_shadowed(int shadowed) { store(shadowed); }
void run_shadowed(int *p) { cudaMemcpyToSymbol(shadowed, &p, sizeof p); read_shadowed<<<1, 1>>>(1); }

__constant__ int *aliased;
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'step' is declared through a typedef
typedef void Step();
__device__ Step step;
__device__ void step() { *aliased = 1; }
__global__ void read_aliased() { step(); }
void run_aliased(int *p) { cudaMemcpyToSymbol(aliased, &p, sizeof p); read_aliased<<<1, 1>>>(); }

__constant__ int *at_start;
// WHY: :[[@LINE-1]]:{{.*}} no fix: 'read_at_start' is launched from the device, or called from the host
__global__ void read_at_start() { if (at_start) *at_start = 1; }
void set_at_start(int *p) { cudaMemcpyToSymbol(at_start, &p, sizeof p); }
bool warmed_up = (read_at_start<<<1, 1>>>(), true);

__global__ void read_early();
void run_early() { read_early<<<1, 1>>>(); }
__constant__ int *early;
// WHY: :[[@LINE-1]]:{{.*}} no fix: a launch comes before the symbol's declaration
__global__ void read_early() { *early = 1; }
void set_early(int *p) { cudaMemcpyToSymbol(early, &p, sizeof p); }

__constant__ int *counted;
// WHY: :[[@LINE-1]]:{{.*}} no fix: an argument of a launch has side effects
__global__ void read_counted(int x) { *counted = x; }
void run_counted(int *p, int n) { cudaMemcpyToSymbol(counted, &p, sizeof p); read_counted<<<1, 1>>>(n++); }

__constant__ int *optional;
// WHY: :[[@LINE-1]]:{{.*}} no fix: the instantiations of 'read_optional' read different symbols
template <bool Stores> __global__ void read_optional() { if constexpr (Stores) { *optional = 1; } }
void run_optional(int *p) {
  cudaMemcpyToSymbol(optional, &p, sizeof p);
  read_optional<true><<<1, 1>>>();
  read_optional<false><<<1, 1>>>();
}
