// Every warning is listed, so the other cases must be silent. Nothing is fixed.
// RUN: cuda-regfix --lint '--checks=-*,regfix-optimization-hazard' %s -- -std=c++17 %{sm90} \
// RUN:   | FileCheck %s --implicit-check-not=warning: --implicit-check-not=remark:
// RUN: cuda-regfix --no-measure --diff '--checks=-*,regfix-optimization-hazard' %s \
// RUN:   -- -std=c++17 %{sm90} | count 0

#include <cuda/atomic>
#include <cuda_fp16.h>

//--- Locals without a value

__device__ void clear(int &x) { x = 0; }
__device__ void add_to(int *sum, int x) { *sum += x; }

__global__ void unset(const int *in, int *out, int n) {
  // CHECK: :[[@LINE+1]]:7: warning: 'sum' is read before it is set [regfix-optimization-hazard]
  int sum;
  // CHECK: :[[@LINE+1]]:31: note: it is read here
  for (int i = 0; i < n; ++i) sum += in[i];
  // CHECK: :[[@LINE+1]]:7: warning: 'last' is read before
  int last;
  for (int i = 0; i < n; ++i) { out[i] = last; last = in[i]; }
  // CHECK: :[[@LINE+1]]:7: warning: 'bins' is read before
  int bins[8];
  for (int i = 0; i < n; ++i) ++bins[in[i]];
  // CHECK: :[[@LINE+1]]:8: warning: 'v' is read before
  int3 v;
  v.x = v.y = 0;
  v.z += n;
  // CHECK: :[[@LINE+1]]:7: warning: 'total' is read before
  int total;
  add_to(&total, n);
  // CHECK: :[[@LINE+1]]:7: warning: 'sign' is read but not always set
  int sign;
  if (in[0] < 0) sign = -1;
  *out = sum + bins[n] + v.z + total + sign;
}

struct Tag { static const int size = 2; };
struct Zero { int x = 0; };
template <bool Wide> __device__ int maybe_wide(int n) {
  int high, higher;
  if (Wide) high = n;
  if constexpr (Wide) higher = n;
  return Wide ? high + higher : n;
}

__global__ void set(const int *in, int *out, int n) {
  int last, sum, cleared, unused, both, guarded, row[4], from_asm;
  for (int i = 0; i < n; ++i) { if (i > 0) out[i] = last; last = in[i]; }
  for (int i = 0; i < n; ++i) sum = i == 0 ? 0 : sum + in[i];
  clear(cleared);
  ++unused;
  if (n) both = 1; else both = 2;
  if (n > 3) guarded = 1;
  if (n > 3) *out = guarded;
  int *p = row;
  for (int i = 0; i < 4; ++i) p[i] = i;
  asm("mov.u32 %0, 1;" : "=r"(from_asm));
  Tag tag;
  Zero zero;
  out[1] = sum + cleared + both + row[n] + from_asm + tag.size + zero.x +
           maybe_wide<false>(n) + maybe_wide<true>(n);
}

__device__ int descend(const int *above, int n) {
  int here;
  int seen = *above;
  here = seen + 1;
  return n ? descend(&here, n - 1) : here;
}

__global__ void dropped_unseen(int *out, int n) {
  int ticket, spare[2];
  if (threadIdx.x == 0) ticket = atomicAdd(out, 1);
  out[1] = __shfl_sync(~0u, ticket, 0);
  for (int *from = out; n--; from = spare) spare[0] = *from;
}

int on_the_host() { int x; return x; }

//--- Indices

__device__ int add_up(const int *items, int count) {
  int sum = 0;
  // CHECK: :[[@LINE+1]]:42: warning: index 4 is past the end of 'four', which has 4 elements
  for (int i = 0; i < count; ++i) sum += items[i];
  return sum;
}

struct Pair { int a[2], b[2]; };

__global__ void outside(int *out, int first) {
  int four[4] = {}, m[2][3] = {};
  Pair pair = {};
  __shared__ int tile[64];
  // CHECK: :[[@LINE+1]]:44: warning: index 4 is past the end of 'four'
  for (int i = first; i <= 4; ++i) *out += four[i];
  // CHECK: :[[@LINE+1]]:40: warning: index -1 is before the start of 'four'
  for (int i = 3; i >= 0; --i) *out += four[i - 1];
  // CHECK: :[[@LINE+1]]:68: warning: index 6 is past the end of 'm', which has 6
  for (int i = 0; i < 2; ++i) for (int j = 0; j <= 3; ++j) *out += m[i][j];
  // CHECK: :[[@LINE+1]]:11: warning: index 2 is past the end of 'a'
  *out += pair.a[2];
  // CHECK: :[[@LINE+1]]:3: warning: index 127 is past the end of 'tile'
  tile[threadIdx.x] = add_up(four, 4) + add_up(four, 5);
}

__device__ int add_some(const int *items, int count) {
  return items[0] + (count > 4 ? items[4] : 0);
}
template <int N> __device__ int sized(int n) {
  int a[N] = {};
  if (N > 2) a[2] = 1;
  for (int i = 3; i < N; ++i) a[3] += i;
  return n > 4 ? a[4] : 0;
}

__global__ void inside(int *out, int n) {
  int four[4] = {}, m[2][3] = {};
  __shared__ int tile[64];
  if (threadIdx.x < 64) tile[threadIdx.x] = 0;
  for (int i = 0; i <= 4; ++i) if (i < 4) *out += four[i];
  for (int i = 0; i <= 4; ++i) { if (i == 4) break; *out += four[i]; }
  for (int i = 0; i < 4; ++i) for (int j = 0; j <= i; ++j) *out += four[i - j];
  for (int i = 0; i < 4; ++i) for (int j = i + 1; j < 4; ++j) *out += four[i + 1];
  for (int i = 0; i <= 4; i += 3) *out += four[i];
  for (int i = 0; i < 6; ++i) *out += m[0][i];
  for (int *p = four; p != &four[4]; ++p) *out += *p;
  *out += noexcept(four[4]) + add_some(four, 4) + sized<2>(n);
}

void launch(int *out) {
  outside<<<1, 128>>>(out, 0);
  inside<<<1, 128>>>(out, 0);
}

//--- Alignment

__global__ void casts(const int4 *in, char *out, int n) {
  char bytes[16];
  // CHECK: :[[@LINE+1]]:4: warning: 'bytes' is used as 'int4', which needs 16-byte alignment, but has only 1
  *reinterpret_cast<int4 *>(bytes) = *in;
  alignas(16) char shifted[32], right[32];
  // CHECK: :[[@LINE+1]]:4: warning: 'shifted' is used as 'int4', which needs 16-byte alignment, at byte 4
  *(int4 *)(shifted + 4) = *in;
  *(int4 *)&right[16] = *in;
  int4 wide = *in;
  *(int4 *)out = *in;
  *out = bytes[n] + shifted[n] + right[n] + ((char *)&wide)[n];
}

// CHECK: :[[@LINE+1]]:40: warning: 'one' is used as 'int'
__device__ int word(void *p) { return *(int *)p; }
__global__ void two_callers(int *out) {
  // CHECK: :[[@LINE+1]]:21: note: also, 'other' is used as 'int'
  char one[4] = {}, other[4] = {};
  *out = word(one) + word(other);
}

//--- Addresses

__device__ int *row_of(int n) {
  int row[4] = {n};
  // CHECK: :[[@LINE+1]]:3: warning: the address of the local 'row' is returned
  return row;
}
__device__ void point(int **result) {
  int here = 0;
  // CHECK: :[[@LINE+1]]:3: warning: the address of the local 'here' is handed to the caller
  *result = &here;
}
__device__ int *second(int *row) { return row + 1; }
__device__ int *scratch() { __shared__ int all[4]; return all; }

__global__ void scopes(int *out, int n) {
  int *p = out, *q = out;
  if (n) {
    int inner[2] = {n, n};
    // CHECK: :[[@LINE+1]]:5: warning: the address of the local 'inner' is kept in 'p' past its scope
    p = inner;
    q = second(inner);
    q = inner;
    *out = q[n];
  }
  q = out;
  *q = *p;
}

//--- Warps

__device__ void last_steps(int *part, int lane) {
  part[lane] += part[lane + 32];
  // CHECK: :[[@LINE+1]]:3: warning: a lane reads from 'part' what another has written
  part[lane] += part[lane + 16];
  part[lane] += part[lane + 8];
}

__global__ void lockstep(int *out) {
  __shared__ int part[64], sums[64], turned[32];
  int lane = threadIdx.x;
  if (lane < 32) last_steps(part, lane);
  // CHECK: :[[@LINE+1]]:44: warning: a lane reads from 'sums'
  for (int step = 16; step > 0; step /= 2) sums[lane] += sums[lane + step];
  turned[lane] = out[lane];
  // CHECK: :[[@LINE+1]]:3: warning: a lane reads from 'turned'
  out[lane] = turned[31 - lane];
}

__global__ void of_classes(half2 *out) {
  __shared__ half2 pairs[64], sums[64], apart[64];
  __shared__ cuda::atomic<int, cuda::thread_scope_block> flags[64];
  int lane = threadIdx.x;
  if (lane < 8) pairs[lane] = __hadd2(pairs[lane], pairs[lane + 8]);
  // CHECK: :[[@LINE+1]]:17: warning: a lane reads from 'pairs'
  if (lane < 4) pairs[lane] = __hadd2(pairs[lane], pairs[lane + 4]);
  // CHECK: :[[@LINE+1]]:44: warning: a lane reads from 'sums'
  for (int step = 16; step > 0; step /= 2) sums[lane] += sums[lane + step];
  apart[lane] = out[lane];
  __syncwarp();
  out[lane] = apart[lane] + apart[lane + 1];
  flags[lane] = 1;
  if (flags[lane + 1]) out[0] = out[1];
}

struct Sum {
  __device__ Sum &operator+=(const Sum &other) { of += other.of; return *this; }
  int of;
};
__global__ void of_own_class() {
  __shared__ Sum sums[64];
  // CHECK: :[[@LINE+1]]:44: warning: a lane reads from 'sums'
  for (int step = 16; step > 0; step /= 2) sums[threadIdx.x] += sums[threadIdx.x + step];
}

__global__ void few_lanes() {
  __shared__ int a[32], b[32], c[32];
  int lane = threadIdx.x;
  bool leads = lane < 8;
  if (leads) { a[lane] += a[lane + 16]; a[lane] += a[lane + 8]; }
  if (lane >= 8) return;
  b[lane] += b[lane + 16];
  b[lane] += b[lane + 8];
  c[lane] += c[lane + 8];
  // CHECK: :[[@LINE+1]]:3: warning: a lane reads from 'c'
  c[lane] += c[lane + 4];
}

__global__ void narrow_rows(int *out, int round) {
  __shared__ int halo[72][4], flat[72 * 4], planes[2][16], tile[17][16], wide[4][33];
  int x = threadIdx.x, y = threadIdx.y;
  if (y < 4) { halo[y][x] = halo[y + 63][x]; halo[y + 68][x] = halo[y + 5][x]; }
  if (y < 4) { flat[y * 4 + x] = 0; *out = flat[(y + 5) * 4 + x]; }
  planes[0][x] = round;
  out[x] = planes[1][x];
  tile[y][x] = round;
  // CHECK: :[[@LINE+1]]:3: warning: a lane reads from 'tile'
  out[x] = tile[y + 1][x];
  // CHECK: :[[@LINE+1]]:36: warning: a lane reads from 'wide'
  if (y < 4) { wide[y][x] = round; out[x] = wide[y][x + 1]; }
}

struct Guard { __device__ ~Guard() { __syncwarp(); } };
__global__ void guarded(int *out) {
  __shared__ int a[64];
  { Guard guard; a[threadIdx.x] = *out; }
  out[threadIdx.x] = a[threadIdx.x + 1];
}

__device__ void wait() { __syncthreads(); }

__global__ void ordered(int *out, int n) {
  __shared__ int a[64], b[64], c[64], own[64], d[64];
  int lane = threadIdx.x;
  for (int step = 16; step > 0; step /= 2) {
    int sum = a[lane] + a[lane + step];
    __syncwarp();
    a[lane] = sum;
    __syncwarp();
  }
  __shared__ int rows[2][64], pair[64];
  for (int step = 32; step > 0; step /= 2) {
    if (lane < step) for (int k = 0; k < 2; ++k) rows[k][lane] += rows[k][lane + step];
    if (lane < step) { pair[lane] += 1; *out = pair[lane + step]; }
    __syncthreads();
  }
  volatile int *v = b;
  v[lane] += v[lane + 16];
  v[lane] += v[lane + 8];
  c[lane] = n;
  for (int i = 0; i < n; ++i) wait();
  own[2 * lane] = c[lane + 1];
  *out = own[2 * lane + 1];
  __shared__ int e[32];
  if (lane > n) for (int i = 0; i < n; ++i) e[lane] += e[i];
  if (lane == 0) { d[lane] += d[lane + 1]; d[lane] += d[lane + 2]; }
}

//--- Carries

__device__ uint2 loose(uint2 a, uint2 b) {
  asm("add.cc.u32 %0, %0, %1;" : "+r"(a.x) : "r"(b.x));
  // CHECK: :[[@LINE+1]]:3: warning: the carry flag passes between asm statements
  asm("addc.u32 %0, %0, %1;" : "+r"(a.y) : "r"(b.y));
  return a;
}

__device__ uint2 kept(uint2 a, uint2 b) {
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a.x) : "r"(b.x));
  asm volatile("addc.u32 %0, %0, %1;" : "+r"(a.y) : "r"(b.y));
  asm("add.cc.u32 %0, %0, %2; addc.cc.u32 %1, %1, %2;" : "+r"(a.x), "+r"(a.y) : "r"(b.x));
  asm("sub.cc.u32 %0, %0, %2; subc.u32 %1, %1, %2;" : "+r"(a.x), "+r"(a.y) : "r"(b.x));
  return a;
}
