// RUN: %{why} regfix-shared-local
struct Zeroed { int x = 0; };
#define KERNEL __global__ void __launch_bounds__(128)

// The variable.

KERNEL constructor(int *v) {
  Zeroed a[4];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: its type is const, deduced, or needs a constructor
  a[*v].x = 1; *v = a[0].x;
}

// A cast that is out of sight may need more.
__device__ void elsewhere(char *);
KERNEL punned(int *v) {
  int a[4];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: it is also accessed as another type, which may need its alignment
  a[*v] = 1; elsewhere(reinterpret_cast<char *>(a));
}

KERNEL misaligned(int *v) {
  int a[8];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: it is also accessed as another type, which may need its alignment
  a[*v] = 1; *v = reinterpret_cast<int4 *>(a)->w;
}

KERNEL skipped_use(int *v) {
  int a[4];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'a' also stands at shared-local.cu:[[@LINE+3]]
  a[*v] = 1; *v = a[0];
#ifdef COPY
  decltype(a) copy;
#endif
}

KERNEL jump(int *v) {
  if (*v < 0) goto done;
  int a[4];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: a jump could pass its declaration
  a[*v] = 1; *v = a[0];
done:;
}

KERNEL captured(int *v) {
  int a[4];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: it is captured by a lambda
  a[*v] = 1; *v = [&] { return a[0]; }();
}

// Its function.

__device__ void recursive(int *v) {
  int a[4];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'recursive' is recursive
  a[*v] = 1;
  if (*v) recursive(v + 1);
  *v = a[0];
}
KERNEL calls(int *v) { recursive(v); }

__device__ void uncalled(int *v) {
  int a[4];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: no kernel in sight calls 'uncalled'
  a[*v] = 1; *v = a[0];
}

// No edit in place relies on a block that is not fixed.

__global__ void pointed_to(int *v) {
  int a[4];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: other code may launch 'pointed_to' with any block, {{.*}}; add __launch_bounds__ or set the option BlockSize
  a[*v] = 1; *v = a[0];
}
void (*chosen)(int *) = pointed_to;

static __global__ void skipped(int *v) {
  int a[4];
  // WHY: :[[@LINE-1]]:{{.*}} takes a fast kernel; any other runs the original 'skipped'
  a[*v] = 1; *v = a[0];
}
void launch_skipped(int *v) {
  skipped<<<1, 64>>>(v);
#ifdef WIDE
  skipped<<<1, 512>>>(v);
#endif
}

__global__ void unlaunched(int *v) {
  int a[4];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: other code may launch 'unlaunched' with any block
  a[*v] = 1; *v = a[0];
}

static __global__ void any_size(int *v) {
  int a[4];
  // WHY: :[[@LINE-1]]:{{.*}} takes a fast kernel; any other runs the original 'any_size'
  a[*v] = 1; *v = a[0];
}
void launch_any_size(int *v, int threads) { any_size<<<1, threads>>>(v); }

static __global__ void doubled(int *v) {
  int a[4];
  // WHY: :[[@LINE-1]]:{{.*}} takes a fast kernel; any other runs the original 'doubled'
  a[*v] = 1; *v = a[0];
}
void launch_doubled(int *v) { dim3 block(32); block.x *= 2; doubled<<<1, block>>>(v); }

static __global__ void tuned(int *v) {
  int a[4];
  // WHY: :[[@LINE-1]]:{{.*}} takes a fast kernel; any other runs the original 'tuned'
  a[*v] = 1; *v = a[0];
}
void tune(dim3 *);
void launch_tuned(int *v) { dim3 block; block.x = 32; tune(&block); tuned<<<1, block>>>(v); }

// The room in shared memory.

KERNEL second_comes_late(int *v) {
  int a[60];
  // WHY: :[[@LINE-1]]:{{.*}} fix (unmeasured): move it to shared memory
  int b[60];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: it does not fit into the shared memory of 'second_comes_late' beside the arrays that come first
  a[*v] = 1; b[*v] = 2; *v = a[0] + b[0];
}

KERNEL dynamic(int *v) {
  int a[4];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: 'dynamic' gets an unknown amount of dynamic shared memory
  a[*v] = 1; *v = a[0];
}
void launch_dynamic(int *v, size_t bytes) { dynamic<<<1, 128, bytes>>>(v); }

KERNEL too_large(int *v) {
  int a[100];
  // WHY: :[[@LINE-1]]:{{.*}} no fix: with 128 threads, 'too_large' would need 51200 B of shared memory; the static limit is 49152 B
  a[*v] = 1; *v = a[0];
}

template <int Salt> __device__ int tally(int i) {
  int bins[64] = {Salt};
  // WHY: :[[@LINE-1]]:{{.*}} no fix: with 128 threads, 'two_instantiations' would need 66560 B
  ++bins[i];
  return bins[3];
}
__global__ void __launch_bounds__(128) two_instantiations(int *v) { *v = tally<1>(*v) + tally<2>(*v); }

__global__ void __launch_bounds__(64) entered(int *out, int mode) {
  switch (mode) {
  case 0: {
    int bins[24];
    // WHY: :[[@LINE-1]]:{{.*}} a jump could pass its declaration
    out[1] = 1;
  case 1:
    bins[*out] = 2;
    *out = bins[out[2]];
  }
  }
}
