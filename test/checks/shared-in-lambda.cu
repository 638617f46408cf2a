// Arrays in lambdas, and in functions that the host runs too.
// RUN: rm -rf %t && mkdir %t && cd %t && cp %s a.cu && echo 'DisableFormat: true' > .clang-format
// DEFINE: %{flags} = %{sm90} --extended-lambda
// RUN: cuda-regfix a.cu --fix --no-measure --checks=-*,regfix-shared-local -- %{flags} | FileCheck %s --check-prefix=WHY
// RUN: grep -v '//' a.cu | FileCheck %s --check-prefix=FIXED
// RUN: nvcc %{flags} -Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror -Xptxas -v -c a.cu 2> log
// Six kernels get shared memory, and the original beside the fast kernel gets none.
// RUN: grep -c 'bytes smem' log | grep -x 6
#define BOTH __host__ __device__
#ifndef MOST
#define MOST 256
#endif

template <class F> __global__ void __launch_bounds__(128) run_fixed(F f) { f(threadIdx.x); }
template <class F> __global__ void run_unbounded(F f) { f(threadIdx.x); }
template <int Threads, class F> __global__ void __launch_bounds__(Threads) run(F f) { f(threadIdx.x); }

template <class F> void each(F f) { run_fixed<<<1, 128>>>(f); }
template <class F> void each_unbounded(F f) { run_unbounded<<<1, 128>>>(f); }
template <class F> void each_by_macro(F f) { run<MOST><<<1, MOST>>>(f); }
template <class F> void each_by_build(F f) {
#ifdef WIDE
  run_unbounded<<<1, 1024>>>(f);
#else
  run_fixed<<<1, 128>>>(f);
#endif
}
namespace RAJA {
template <int N> struct cuda_exec { static constexpr int threads = N; };
template <class P, class F> void forall(F f) { run<P::threads><<<1, P::threads>>>(f); }
} // namespace RAJA
namespace amrex {
template <int Threads, class F> void ParallelFor(int, F f) { run<Threads><<<1, Threads>>>(f); }
template <class F> void ParallelFor(int n, F f) { ParallelFor<MOST>(n, f); }
} // namespace amrex

// FIXED: template <int kMaxThreads = 0>
// FIXED-NEXT: inline BOTH int commonest(
inline BOTH int commonest(const int *v) {
  // FIXED: SharedRows<struct seen_rows, decltype(seen_local), kMaxThreads>
  int seen[64] = {};
  for (int k = 0; k < v[0]; ++k) ++seen[v[k] & 63];
  return seen[v[1] & 63];
}

void fixed(int *v) {
  // Each has the shared memory of its kernel to itself.
  each([=] BOTH(int i) {
    // FIXED: SharedRows<struct first_rows, decltype(first_local), 128>
    int first[64] = {};
    for (int k = 0; k < v[0]; ++k) ++first[v[i + k] & 63];
    v[i] = first[v[1] & 63];
  });
  // FIXED: v[i] = commonest<128>(v + i);
  each([=] __device__(int i) { v[i] = commonest(v + i); });
  RAJA::forall<RAJA::cuda_exec<64>>([=] __device__(int i) {
    // FIXED: SharedRows<struct by_policy_rows, decltype(by_policy_local), 64>
    int by_policy[32] = {};
    for (int k = 0; k < v[0]; ++k) ++by_policy[v[i + k] & 31];
    v[i] = by_policy[v[1] & 31];
  });
  // FIXED: amrex::ParallelFor<256>(9,
  amrex::ParallelFor(9, [=] __device__(int i) {
    // FIXED: SharedRows<struct cells_rows, decltype(cells_local), 256>
    int cells[32] = {};
    for (int k = 0; k < v[0]; ++k) ++cells[v[i + k] & 31];
    v[i] = cells[v[1] & 31];
  });
  // FIXED: *v = commonest(v);
  *v = commonest(v);
}

__global__ void __launch_bounds__(64) with_lambda(int *v) {
  auto count = [&](int i) {
    // FIXED: SharedRows<struct inner_rows, decltype(inner_local), with_lambda_threads>
    int inner[32] = {};
    for (int k = 0; k < v[0]; ++k) ++inner[v[i + k] & 31];
    return inner[v[1] & 31];
  };
  v[threadIdx.x] = count(threadIdx.x);
}

__global__ void with_any_block(int *v) {
  v[threadIdx.x] = [&] {
    // FIXED: SharedRows<struct any_rows, decltype(any_local), kMaxThreads>
    int any[32] = {};
    for (int k = 0; k < v[0]; ++k) ++any[v[k] & 31];
    return any[v[threadIdx.x] & 31];
  }();
}
void launch(int *v, int threads) { with_any_block<<<1, threads>>>(v); }

// FIXED-NOT: SharedRows
void refused(int *v) {
  // WHY: :[[@LINE+1]]:{{.*}} no fix: the kernel that runs the lambda has no launch bounds
  each_unbounded([=] __device__(int i) { int a[32]; a[v[i]] = 1; v[i] = a[v[0]]; });
  // WHY: :[[@LINE+1]]:{{.*}} no fix: another build may run the lambda in larger blocks
  each_by_macro([=] __device__(int i) { int a[32]; a[v[i]] = 1; v[i] = a[v[0]]; });
  // WHY: :[[@LINE+1]]:{{.*}} no fix: another build may run the lambda in larger blocks
  RAJA::forall<RAJA::cuda_exec<MOST>>([=] __device__(int i) { int a[32]; a[v[i]] = 1; v[i] = a[v[0]]; });
  // WHY: :[[@LINE+1]]:{{.*}} no fix: another build may launch the lambda otherwise
  each_by_build([=] __device__(int i) { int a[32]; a[v[i]] = 1; v[i] = a[v[0]]; });
  // WHY: :[[@LINE+1]]:{{.*}} no fix: the lambda is not written in the call that launches it
  auto kept = [=] __device__(int i) { int a[32]; a[v[i]] = 1; v[i] = a[v[0]]; };
  each(kept);
  // WHY: :[[@LINE+1]]:{{.*}} no fix: the lambda may rely on the block size that a macro sets
  amrex::ParallelFor(9, [=] __device__(int i) { int a[32]; a[v[i]] = 1; v[blockIdx.x] = a[v[0]]; });
}
