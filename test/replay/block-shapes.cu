// The kernels that may be launched in other blocks, and those that must not.
//
// RUN: rm -rf %t && mkdir %t && cd %t && grep -v '^ *//' %s > k.cu
// DEFINE: %{tune} = cuda-regfix k.cu --checks=-*,regfix-timed-tuning
// RUN: %{tune} --replay-export=away --replay-arch=sm_90 -- %{sm90}
// RUN: awk '/^kernel/ { name = $2 } /^rule/ && !seen[name]++ { print name }' away/plan \
// RUN:   | c++filt -p | sort | FileCheck %s --check-prefix=RULES --implicit-check-not={{.}}
// RUN: %{tune} --replay='%{gpu} invent 1' --fix -- %{sm90} | FileCheck %s --check-prefix=REPORT
// RUN: FileCheck %s < k.cu
// RUN: nvcc %{sm90} -Xcompiler=-Wall,-Wextra,-Werror -c k.cu -o k.o

// The rule that was replayed is what the helper computes.
// RUN: awk '/^kernel/ { own = /plane/ } own && /^rule/ { print substr($0, 6); exit }' away/plan > rule
// RUN: sed -n '/ifndef REGFIX_LAUNCHSHAPE/,/endif/p' k.cu > helper.h
// RUN: nvcc -std=c++17 -cudart=none -I. -I%{source}/include/regfix/Protocol %S/Inputs/same-shape.cpp -o same-shape
// RUN: ./same-shape < rule

// RULES: {{^}}aliases{{$}}
// RULES: {{^}}late_test{{$}}
// RULES: {{^}}line{{$}}
// RULES: {{^}}plane{{$}}
// RULES: {{^}}strided<float>{{$}}
// RULES: {{^}}strided<int>{{$}}

// REPORT: fix: launch it in blocks of 32 x 4 (promised)

#define KERNEL __global__ void __launch_bounds__(1024)
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

struct Size {
  int nx, ny;
};

KERNEL line(int *__restrict__ p, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) p[i] = i;
}

KERNEL plane(int *__restrict__ p, Size size) {
  int x = threadIdx.x + blockDim.x * blockIdx.x, y = threadIdx.y + blockDim.y * blockIdx.y;
  if (x >= size.nx - 1 || y > size.ny) return;
  p[y * size.nx + x] = 1;
}

KERNEL aliases(int *__restrict__ p) {
  int thread = threadIdx.x, block = blockIdx.x;
  atomicAdd(p + block * blockDim.x + thread, 1);
}

// These two get no more threads than before.
template <class T> KERNEL strided(T *__restrict__ p, int n) {
  int i = INDEX;
  if (i < n) p[i] = blockDim.x * gridDim.x;
}
KERNEL late_test(int *__restrict__ p, int n) {
  int i = INDEX;
  atomicAdd(p, 1);
  if (i < n) p[i + 1] = 1;
}

__device__ int lane() { return threadIdx.x % 32; }
KERNEL by_thread(int *__restrict__ p) { p[INDEX] = lane(); }
KERNEL by_block(int *__restrict__ p) { p[INDEX] = blockIdx.x; }
KERNEL by_alias(int *__restrict__ p) {
  int thread = threadIdx.x;
  p[blockIdx.x * blockDim.x + thread] = thread;
}
KERNEL by_capture(int *__restrict__ p) {
  int thread = threadIdx.x;
  p[blockIdx.x * blockDim.x + thread] = [=] { return thread; }();
}
KERNEL by_constant(int *__restrict__ p) { p[blockIdx.x * 64 + threadIdx.x] = 1; }
KERNEL across_axes(int *__restrict__ p) { p[blockIdx.y * blockDim.x + threadIdx.x] = 1; }
KERNEL narrowed(int *__restrict__ p) { p[(char)(blockIdx.x * blockDim.x) + threadIdx.x] = 1; }
KERNEL rounded(float *__restrict__ p) { p[INDEX] = 1e9f + blockIdx.x * blockDim.x + threadIdx.x; }
KERNEL twice(int *__restrict__ p) { p[blockIdx.x * blockDim.x + threadIdx.x + blockIdx.x * blockDim.x] = 1; }
#define UNCHECKED(condition)
KERNEL asserted(int *__restrict__ p) {
  UNCHECKED(blockDim.x == 64);
  p[INDEX] = 1;
}
KERNEL copied(int *__restrict__ p) { p[INDEX] = dim3(blockDim).x; }
KERNEL barrier(int *__restrict__ p) { p[INDEX] = 1, __syncthreads(), p[INDEX + 64] = p[0]; }
KERNEL shuffle(int *__restrict__ p) { p[INDEX] = __shfl_xor_sync(~0u, p[INDEX], 1); }
KERNEL vote(int *__restrict__ p) { p[INDEX] = __activemask(); }
KERNEL scoped(int *__restrict__ p) { atomicAdd_block(p + INDEX / 64, 1); }
KERNEL shared(int *__restrict__ p) {
  __shared__ int count;
  p[INDEX] = atomicAdd(&count, 1);
}
KERNEL assembly(int *__restrict__ p) { asm("mov.u32 %0, %%laneid;" : "=r"(p[INDEX])); }
KERNEL other_build(int *__restrict__ p) {
  p[INDEX] = 1;
#ifdef PER_BLOCK
  p[blockIdx.x] = 2;
#endif
}
__global__ void __launch_bounds__(16) small_bounds(int *__restrict__ p) { p[INDEX] = 1; }
__global__ void __launch_bounds__(256) __cluster_dims__(2, 1, 1) cluster(int *__restrict__ p) { p[INDEX] = 1; }
KERNEL by_pointer(int *__restrict__ p) { p[INDEX] = 1; }
KERNEL in_case(int *__restrict__ p) { p[INDEX] = 1; }

template <class T> void launch(T *p, int n) {
  // CHECK: const LaunchShape strided_shape(8, 64, dim3(32));
  // CHECK-NEXT: strided<<<strided_shape.grid, strided_shape.block>>>(p, n);
  strided<<<8, 64>>>(p, n);
}

void launch_all(int *p, float *f, int n, Size size, dim3 grid, dim3 block) {
  // CHECK: const LaunchShape line_shape((n + 63) / 64, 64, dim3(32), (n / 2));
  // CHECK-NEXT: line<<<line_shape.grid, line_shape.block>>>(p, n / 2);
  line<<<(n + 63) / 64, 64>>>(p, n / 2);
  // CHECK: for (int step = 0; step < n; ++step) {
  // CHECK-NEXT: const LaunchShape plane_shape(grid, block, dim3(32, 4), (size.nx - 1),
  // CHECK-NEXT: size.ny > 0 ? (long long)size.ny + 1 : -1);
  // CHECK-NEXT: plane<<<plane_shape.grid, plane_shape.block, 0, 0>>>(p, size);
  // CHECK-NEXT: }
  for (int step = 0; step < n; ++step)
    plane<<<grid, block, 0, 0>>>(p, size);
  aliases<<<8, 64>>>(p);
  // CHECK: const LaunchShape late_test_shape(8, 64, dim3(32));
  late_test<<<8, 64>>>(p, n);
  // CHECK-NOT: LaunchShape
  launch(p, n), launch(f, n);
  by_thread<<<8, 64>>>(p);
  by_block<<<8, 64>>>(p);
  by_alias<<<8, 64>>>(p);
  by_capture<<<8, 64>>>(p);
  by_constant<<<8, 64>>>(p);
  across_axes<<<8, 64>>>(p);
  narrowed<<<8, 64>>>(p);
  rounded<<<8, 64>>>(f);
  twice<<<8, 64>>>(p);
  asserted<<<8, 64>>>(p);
  copied<<<8, 64>>>(p);
  barrier<<<8, 64>>>(p);
  shuffle<<<8, 64>>>(p);
  vote<<<8, 64>>>(p);
  scoped<<<8, 64>>>(p);
  shared<<<8, 64>>>(p);
  assembly<<<8, 64>>>(p);
  other_build<<<8, 64>>>(p);
  small_bounds<<<8, 16>>>(p);
  cluster<<<8, 64>>>(p);
  by_pointer<<<8, 64>>>(p);
  cudaFuncSetAttribute(by_pointer, cudaFuncAttributeRequiredClusterWidth, 2);
  switch (n) {
  case 1:
    ++n;
    in_case<<<8, 64>>>(p);
  default:
    break;
  }
}
