// Only a build shows that a kernel spills. Without --allow=tuning nothing is tried, and a note names
// the first fix on offer.
// DEFINE: %{measure} = cuda-regfix %s --checks=-*,regfix-register-spill -- %{sm90} -maxrregcount=24
// RUN: %{measure} > %t && FileCheck %s < %t
// RUN: %{measure} -DONE_KERNEL -rdc=true | FileCheck %s --check-prefix=RDC --implicit-check-not='add __launch'

// All values are alive throughout the loop.
template <int N> __device__ __forceinline__ void blend(double *v, int rounds) {
  double level[N];
#pragma unroll
  for (int i = 0; i < N; ++i) level[i] = v[i];
#pragma unroll 1
  for (int round = 0; round < rounds; ++round)
#pragma unroll
    for (int i = 0; i < N; ++i) level[i] *= level[(i + 7) % N];
#pragma unroll
  for (int i = 0; i < N; ++i) v[i] = level[i];
}

// Bounds are added.

__global__ void launched(double *v, int n) { blend<12>(v, n); }
// CHECK-DAG: :[[@LINE-1]]:{{.*}} with --allow=tuning, it would try to add __launch_bounds__(256, 2)
// RDC: kernel 'launched' spills registers
void launch(double *v) { launched<<<1, 64>>>(v, 1); launched<<<1, 256>>>(v, 1); }

#ifndef ONE_KERNEL
__global__ void any_size(double *v, int n) { blend<12>(v, n); }
// CHECK-DAG: :[[@LINE-1]]:{{.*}} it would try to add __launch_bounds__(1024, 1)
void launch(double *v, int threads) { any_size<<<1, threads>>>(v, 1); }

__global__ void by_address(double *v, int n) { blend<12>(v, n); }
// CHECK-DAG: :[[@LINE-1]]:{{.*}} no fix: 'by_address' is used other than in a direct launch
void cooperate(void **arguments) { cudaLaunchCooperativeKernel((void *)by_address, 1, 256, arguments); }

// The block gets smaller.

constexpr int kReturns = 1024;
__global__ void __launch_bounds__(kReturns) returns(double *v, int n) {
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} it would try to lower 'kReturns' to 512 threads
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= n) return;
  blend<32>(v + id, n);
}
void launch_returns(double *v, int n) { returns<<<(n + kReturns - 1) / kReturns, kReturns>>>(v, n); }

constexpr int kNests = 1024;
__global__ void __launch_bounds__(kNests) nests(double *v, int n) {
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} it would try to lower 'kNests' to 512 threads
  int id = threadIdx.x + blockDim.x * blockIdx.x;
  if (id < n) blend<32>(v + id, n);
}
void launch_nests(double *v, int n) { nests<<<(n + kNests - 1) / kNests, kNests>>>(v, n); }

// In these six the size of the block shows, so it stays, and the next fix is named.
// RUN: grep -c 'would try to lower' %t | grep -x 2
// RUN: grep -c 'would try to spill to shared memory' %t | grep -x 6

constexpr int kWaits = 1024;
__global__ void __launch_bounds__(kWaits) waits(double *v, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= n) return;
  __syncthreads();
  blend<32>(v + id, n);
}
void launch_waits(double *v, int n) { waits<<<(n + kWaits - 1) / kWaits, kWaits>>>(v, n); }

constexpr int kShares = 1024;
__global__ void __launch_bounds__(kShares) shares(double *v, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= n) return;
  __shared__ int rounds;
  blend<32>(v + id, rounds += n);
}
void launch_shares(double *v, int n) { shares<<<(n + kShares - 1) / kShares, kShares>>>(v, n); }

constexpr int kLanes = 1024;
__global__ void __launch_bounds__(kLanes) lanes(double *v, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= n) return;
  blend<32>(v + threadIdx.x, n);
}
void launch_lanes(double *v, int n) { lanes<<<(n + kLanes - 1) / kLanes, kLanes>>>(v, n); }

constexpr int kUnguarded = 1024;
__global__ void __launch_bounds__(kUnguarded) unguarded(double *v, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  blend<32>(v + id, n);
}
void launch_unguarded(double *v, int n) { unguarded<<<(n + kUnguarded - 1) / kUnguarded, kUnguarded>>>(v, n); }

constexpr int kRounds = 1024;
__global__ void __launch_bounds__(kRounds) rounds_down(double *v, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= n) return;
  blend<32>(v + id, n);
}
void launch_rounds(double *v, int n) { rounds_down<<<n / kRounds + kRounds / 1024, kRounds>>>(v, n); }

constexpr int kSizes = 1024;
__global__ void __launch_bounds__(kSizes) sizes(double *v, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= n) return;
  blend<32>(v + id, n);
}
void launch_sizes(double *v, int n) { sizes<<<(n + kSizes - 1) / kSizes, kSizes>>>(v, n); }
double staging[kSizes];
#endif
