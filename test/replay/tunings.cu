// The edits that regfix-timed-tuning puts to a replay, and those that it must not.
//
// RUN: rm -rf %t && mkdir %t && cd %t && cp %s tunings.cu
// RUN: cuda-regfix tunings.cu --checks=-*,regfix-timed-tuning --allow=numerics --format=json \
// RUN:   --replay='%{gpu} invent 1' --fix -- %{sm90} > report.json
// RUN: %{python} -c "import json; \
// RUN:   trials = json.load(open('report.json'))['replay']['trials']; \
// RUN:   print(*sorted(t['replayed'][0]['kernel'] + ': ' + t['fix'] for t in trials), sep='\n')" \
// RUN:   | FileCheck %s --check-prefix=TRIED --implicit-check-not=:
// RUN: grep -v '^ *//' tunings.cu | FileCheck %s
// RUN: nvcc %{sm90} -c tunings.cu -o tunings.o

// Without --replay the check is silent.
// RUN: cuda-regfix %s --checks=-*,regfix-timed-tuning --allow=all --no-measure -- %{sm90} \
// RUN:   | FileCheck %s --check-prefix=PLAIN
// PLAIN: 0 findings

#define BOUNDED __global__ void __launch_bounds__(128)

// TRIED-COUNT-2: any_block: add __launch_bounds__
// TRIED: any_block: state the block size
// TRIED: apart: make its pointers __restrict__
// CHECK: BOUNDED apart(const int *__restrict__ in, int *__restrict__ out) {
BOUNDED apart(const int *in, int *out) {
  out[0] = in[0];
  out[1] = in[0];
}

// CHECK: BOUNDED aliased(const int *in, int *out) {
BOUNDED aliased(const int *in, int *out) {
  out[0] = in[0];
  out[1] = in[0];
}

// Threads pass data through the one, and the other is only read.
// TRIED: barrier: make its pointers __restrict__
// CHECK: BOUNDED barrier(const int *__restrict__ in, int *mail) {
BOUNDED barrier(const int *in, int *mail) {
  mail[threadIdx.x] = in[0];
  __syncthreads();
  mail[128 + threadIdx.x] = mail[0];
}

// TRIED-COUNT-2: fixed_block: add __launch_bounds__
// TRIED: fixed_block: state the block size
// CHECK: __global__ void __launch_bounds__(1024, 1) fixed_block(int *__restrict__ out)
__global__ void fixed_block(int *__restrict__ out) { *out = 1; }

// CHECK: __global__ void __launch_bounds__(1024, 1) any_block(
__global__ void any_block(int *__restrict__ out) { *out = 1; }

// TRIED: imprecise: use __expf(){{$}}
// TRIED: imprecise: use __fdividef(){{$}}
// TRIED: imprecise: use __fdividef(){{$}}
// TRIED: imprecise: use __fdividef() and use __expf() and use rsqrtf()
// TRIED: imprecise: use rsqrtf(){{$}}
// CHECK: out[0] = __fdividef(__fdividef(x, y), (x + y));
// CHECK: out[1] = __expf(x) + rsqrtf(y);
// CHECK: out[2] = exp(d) / d + n / 3 + 1.0f / 3;
BOUNDED imprecise(float *__restrict__ out, float x, float y, double d, int n) {
  out[0] = x / y / (x + y);
  out[1] = exp(x) + 1.0f / sqrtf(y);
  out[2] = exp(d) / d + n / 3 + 1.0f / 3;
}

// TRIED: looping: keep it from being unrolled
// TRIED: looping: unroll it 16 times
// TRIED: looping: unroll it 4 times
// CHECK: #pragma unroll 16
// CHECK-NEXT: for (int i = 0; i < n; ++i)
// CHECK-NOT: #pragma unroll 16
BOUNDED looping(int *__restrict__ out, int n) {
  for (int i = 0; i < n; ++i)
    out[i] += i;
#pragma unroll 2
  for (int i = 1; i < n; ++i)
    out[i] += out[i - 1];
}

// One instantiation divides integers, and the host's compiler reads the other.
template <typename T> __device__ T ratio(T a, T b) { return a / b; }
__host__ __device__ float both(float x) { return expf(x); }
// CHECK: return a / b;
// CHECK: return expf(x);
BOUNDED mixed(float *__restrict__ out, float x, int n) {
  *out = ratio(x, x + 1) + ratio(n, n + 1) + both(x);
}

int main(int count, char **) {
  int *a, *b;
  float *f;
  cudaMalloc(&a, 4096);
  cudaMalloc(&b, 4096);
  cudaMalloc(&f, 4096);
  apart<<<1, 128>>>(a, b);
  aliased<<<1, 128>>>(a, a + 1);
  barrier<<<1, 128>>>(a, b);
  fixed_block<<<1, 96>>>(a);
  any_block<<<1, 32 * count>>>(a);
  imprecise<<<1, 128>>>(f, 1, 2, 3, 4);
  looping<<<1, 128>>>(a, 9);
  mixed<<<1, 128>>>(f, 1, 2);
}
