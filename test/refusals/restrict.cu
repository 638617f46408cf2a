// Pointers that become arguments, but without __restrict__.
// RUN: %{why} regfix-constant-pointer

__constant__ int *mailbox;
// WHY: :[[@LINE-1]]:{{.*}} no __restrict__: threads may pass data through 'mailbox'
__global__ void waits() { mailbox[threadIdx.x] = 1; __syncthreads(); mailbox[32] = mailbox[0]; }
void run_waits(int *p) { cudaMemcpyToSymbol(mailbox, &p, sizeof p); waits<<<1, 32>>>(); }

__constant__ int *a;
// WHY: :[[@LINE-1]]:{{.*}} no __restrict__: 'a' and 'in' may alias; if they never do, set the option AssumeNoAlias to 'a,in'
__global__ void parameter(const int *in) { *a = *in; }
void run_parameter(int *p) { cudaMemcpyToSymbol(a, &p, sizeof p); parameter<<<1, 1>>>(p); }

__constant__ int **b;
// WHY: :[[@LINE-1]]:{{.*}} no __restrict__: 'b' and 'the pointers behind b' may alias
__global__ void two_levels() { **b = 1; }
void run_two_levels(int **p) { cudaMemcpyToSymbol(b, &p, sizeof p); two_levels<<<1, 1>>>(); }

__constant__ int *c;
// WHY: :[[@LINE-1]]:{{.*}} no __restrict__: 'c' and 'what 'calls_back' reaches' may alias
__device__ int (*callback)();
__global__ void calls_back() { *c = callback(); }
void run_calls_back(int *p) { cudaMemcpyToSymbol(c, &p, sizeof p); calls_back<<<1, 1>>>(); }

__constant__ int *d;
// WHY: :[[@LINE-1]]:{{.*}} no __restrict__: 'd' and 'latest' may alias
__device__ int *latest;
__global__ void global() { *d = *latest; }
void run_global(int *p) { cudaMemcpyToSymbol(d, &p, sizeof p); global<<<1, 1>>>(); }

__constant__ int *e;
// WHY: :[[@LINE-1]]:{{.*}} no __restrict__: 'e' and 'the address on line {{[0-9]+}}' may alias
__global__ void number(size_t address) { *e = *reinterpret_cast<int *>(address); }
void run_number(int *p, size_t address) { cudaMemcpyToSymbol(e, &p, sizeof p); number<<<1, 1>>>(address); }

// Two pointers to const could alias without harm.
__constant__ const int *f;
// WHY: :[[@LINE-1]]:{{.*}} no __restrict__: 'f' and 'out' may alias
__global__ void casts_const_away(const int *out) { *const_cast<int *>(out) = *f; }
void run_cast(const int *p) { cudaMemcpyToSymbol(f, &p, sizeof p); casts_const_away<<<1, 1>>>(p); }

// The address of an element may be written through.
__constant__ int *g;
// WHY: :[[@LINE-1]]:{{.*}} no __restrict__: 'g' and 'in' may alias
__global__ void takes_address(const int *in) { int *to = &g[1]; *to = *in; }
void run_address(int *p) { cudaMemcpyToSymbol(g, &p, sizeof p); takes_address<<<1, 1>>>(p); }

// Volatile __shared__ memory orders the threads of a warp as a barrier does.
__constant__ int *h;
// WHY: :[[@LINE-1]]:{{.*}} no __restrict__: threads may pass data through 'h'
__global__ void signals() { volatile __shared__ int ready; h[threadIdx.x] = 1; while (!ready) {} h[32] = h[0]; }
void run_signals(int *p) { cudaMemcpyToSymbol(h, &p, sizeof p); signals<<<1, 32>>>(); }

// Another kernel may write what this one only reads, and then set the flag.
__constant__ const int *i;
// WHY: :[[@LINE-1]]:{{.*}} no __restrict__: threads may pass data through 'i'
__global__ void polls() { while (!*(const volatile int *)i) {} }
void run_polls(const int *p) { cudaMemcpyToSymbol(i, &p, sizeof p); polls<<<1, 32>>>(); }

// The proof follows only the operations that it lists.
__constant__ int *by_distance;
// WHY: :[[@LINE-1]]:{{.*}} no __restrict__: 'by_distance' and 'the address on line [[@LINE+1]]' may alias
__global__ void distance(int *out) { *by_distance = out[by_distance - out]; }
void run_distance() {
  int *p, *q;
  cudaMalloc(&p, 4);
  cudaMalloc(&q, 4);
  cudaMemcpyToSymbol(by_distance, &p, sizeof p);
  distance<<<1, 1>>>(q);
}
