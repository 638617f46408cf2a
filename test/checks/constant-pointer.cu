// RUN: %{check} regfix-constant-pointer --config='{CheckOptions: {regfix-constant-pointer.AssumeNoAlias: "c_vouched,out"}}'
#define CHECK_CUDA(call) do { if ((call) != cudaSuccess) return; } while (0)

struct Fields { const float *in; float *out; int n; };
__constant__ Fields c_fields;
// FIXED: static Fields host_c_fields;
__global__ void copy() {
  // FIXED: copy(decltype(Fields::n) c_fields_n, float *__restrict__ c_fields_out, const float *__restrict__ c_fields_in)
  if (threadIdx.x < c_fields.n) c_fields.out[threadIdx.x] = c_fields.in[threadIdx.x];
}
void set_up() {
  float *a, *b;
  cudaMalloc(&a, 4);
  cudaMalloc((void **)&b, 4);
  Fields fields = {a, b, 1};
  CHECK_CUDA(cudaMemcpyToSymbol(c_fields, &fields, sizeof fields));
  // FIXED: CHECK_CUDA((cudaStreamSynchronize(0), host_c_fields = fields, cudaStreamSynchronize(0)));
}
void step() { copy<<<1, 1>>>(); }
// FIXED: copy<<<1, 1>>>(host_c_fields.n, host_c_fields.out, host_c_fields.in);

__constant__ float *c_halves[2];
// WHY: no __restrict__: 'c_halves_{{.}}' and 'c_halves_{{.}}' may alias
__global__ void halves() { *c_halves[0] = *c_halves[1]; }
// FIXED: halves(float *c_halves_0, float *c_halves_1)
void one_allocation() {
  float *both[2];
  cudaMalloc(&both[0], 8);
  both[1] = both[0] + 1;
  cudaMemcpyToSymbol(c_halves, both, sizeof both);
  // FIXED: cudaStreamSynchronize(0);
  // FIXED-NEXT: memcpy(&host_c_halves, both, sizeof host_c_halves);
  halves<<<1, 1>>>();
}

__constant__ const float *c_vouched;
__global__ void vouched(float *out) { *out = *c_vouched; }
// FIXED: vouched(float *out, const float *__restrict__ c_vouched)
void from_outside(const float *in, float *out) {
  cudaMemcpyToSymbol(c_vouched, &in, sizeof in);
  vouched<<<1, 1>>>(out);
  // FIXED: vouched<<<1, 1>>>(out, host_c_vouched);
}

__constant__ float *c_moved;
__global__ void moved() { *c_moved = 1; }
void source_changes(float *p) {
  cudaMemcpyToSymbol(c_moved, &p, sizeof p);
  ++p;
  moved<<<1, 1>>>();
  // FIXED: moved<<<1, 1>>>(host_c_moved);
}

// One wait serves copies in a row.
__constant__ float *c_first;
__constant__ float *c_second;
__global__ void pair() { *c_first = *c_second; }
void two_copies(float *p, float *q) {
  // FIXED-LABEL: void two_copies(
  cudaMemcpyToSymbol(c_first, &p, sizeof p);
  cudaMemcpyToSymbol(c_second, &q, sizeof q);
  // FIXED: cudaStreamSynchronize(0);
  // FIXED-NOT: cuda
  pair<<<1, 1>>>();
  // FIXED: pair<<<1, 1>>>(host_c_first, host_c_second);
}

// A copy that a macro may skip leaves the old value.
#define IF_FRESH(call) if (fresh) call
__constant__ float *c_stale;
__global__ void stale() { *c_stale = 1; }
void may_skip(float *p, bool fresh) {
  IF_FRESH(cudaMemcpyToSymbol(c_stale, &p, sizeof p));
  stale<<<1, 1>>>();
  // FIXED: stale<<<1, 1>>>(host_c_stale);
}

// Pointers that are only read may alias, const or not.
__constant__ float *c_left;
__constant__ float *c_right;
__global__ void only_reads(int i) { __shared__ float sum; sum = c_left[i] + *(c_right + i); }
// FIXED: only_reads(int i, float *__restrict__ c_left, float *__restrict__ c_right)
void same_buffer(float *p) {
  cudaMemcpyToSymbol(c_left, &p, sizeof p);
  cudaMemcpyToSymbol(c_right, &p, sizeof p);
  only_reads<<<1, 1>>>(0);
}

// No other block sees a volatile __shared__ variable.
__constant__ const float *c_summed;
__global__ void warp_sum() {
  // FIXED: warp_sum(const float *__restrict__ c_summed)
  volatile __shared__ float partial[32];
  partial[threadIdx.x] = c_summed[threadIdx.x];
  partial[threadIdx.x] += partial[threadIdx.x ^ 1];
}
void run_warp_sum(const float *p) {
  cudaMemcpyToSymbol(c_summed, &p, sizeof p);
  warp_sum<<<1, 32>>>();
}

__constant__ Fields c_levels[2];
__global__ void levels() { *c_levels[1].out = c_levels[0].n; }
// FIXED: levels(float *__restrict__ c_levels_1_out, decltype(Fields::n) c_levels_0_n) { *c_levels_1_out = c_levels_0_n; }
void run_levels(const Fields *both) {
  cudaMemcpyToSymbol(c_levels, both, sizeof c_levels);
  levels<<<1, 1>>>();
  // FIXED: levels<<<1, 1>>>(host_c_levels[1].out, host_c_levels[0].n);
}

// What must not fire.

__constant__ float *c_any[4];
// WHY: no fix: on line {{[0-9]+}}, it is not simply read in device code
// FIXED: __constant__ float *c_any[4];
__global__ void any(int i) { *c_any[i] = 0; }

__constant__ float *c_read_back;
// WHY: no fix: on line {{[0-9]+}}, the host uses it other than to copy to it
// FIXED: __constant__ float *c_read_back;
__global__ void read_back() { *c_read_back = 0; }
void inspect(float *p) {
  cudaMemcpyToSymbol(c_read_back, &p, sizeof p);
  cudaMemcpyFromSymbol(&p, c_read_back, sizeof p);
  read_back<<<1, 1>>>();
}
