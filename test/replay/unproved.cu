// Edits that a replay would pass, and that are wrong for another launch or build.
//
// RUN: rm -rf %t && mkdir %t && cd %t && cp %s unproved.cu
// RUN: cuda-regfix unproved.cu --checks=-*,regfix-timed-tuning --allow=numerics \
// RUN:   --replay='%{gpu} invent 2' -- %{sm90} | FileCheck %s --check-prefix=SECOND
// RUN: cuda-regfix unproved.cu --checks=-*,regfix-timed-tuning --allow=numerics \
// RUN:   --replay='%{gpu} invent 1' --fix -- %{sm90}
// RUN: grep -v '^ *//' unproved.cu | FileCheck %s
// RUN: nvcc %{sm90} -c unproved.cu -o unproved.o

#define BOUNDED __global__ void __launch_bounds__(1024)

// With __restrict__ it takes 96 registers, too many for one of its launches,
// unless launch bounds come along.
// SECOND: crowded: no gain from
// CHECK: __launch_bounds__(1024, 1)
// CHECK: crowded(float *__restrict__ o, const float *__restrict__ a) {
__global__ void crowded(float *o, const float *a) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float s = 0;
#pragma unroll
  for (int j = 0; j < 80; j++) {
    s += a[i + j * 4096];
    o[i + j * 4096] = s;
  }
#pragma unroll
  for (int j = 0; j < 80; j++)
    o[i + (80 + j) * 4096] = a[i + j * 4096] * s;
}

// CHECK: template <class T> __global__ void special(T *o, const T *a) {
template <class T> __global__ void special(T *o, const T *a) { o[0] = a[0], o[1] = a[0]; }
template <> BOUNDED special<float>(float *o, const float *a) { o[0] = 2; }

// Another build launches more threads, and divides doubles.
// CHECK-NOT: __launch_bounds__(64
// CHECK: o[0] = o[1] / o[2];
__global__ void by_template(float *__restrict__ o) { o[threadIdx.x] = 1; }
template <class T> BOUNDED typed(T *__restrict__ o) { o[0] = o[1] / o[2]; }
template <class T, int Threads> void run(void *o) {
  by_template<<<1, Threads>>>((float *)o);
  typed<<<1, 1>>>((T *)o);
}

// CHECK: float r = a / b;
// CHECK: o[3] = powf(o[4] - o[5], 2.0f);
// CHECK: o[int(o[6] / o[7])] = ceilf(o[8] / o[9]);
// CHECK: o[10] = __powf(o[11], 0.3f);
struct Ratio {
  float a, b;
  float r = a / b;
};
BOUNDED fragile(float *__restrict__ o) {
  o[0] = Ratio{o[1], o[2]}.r;
  o[3] = powf(o[4] - o[5], 2.0f);
  o[int(o[6] / o[7])] = ceilf(o[8] / o[9]);
  o[10] = powf(o[11], 0.3f);
}

// CHECK: #endif
// CHECK-NOT: pragma
BOUNDED tuned(int *__restrict__ o, int n) {
#ifdef UNROLL
#pragma unroll 2
#endif

  for (int i = 0; i < n; ++i)
    o[i] += i;
}

// CHECK: BOUNDED declared(T *__restrict__ o, const T *__restrict__ a);
template <class T> BOUNDED declared(T *o, const T *a);

int main(int count, char **) {
  float *o, *a, *other;
  int *i, *j;
  cudaMalloc(&other, 4096);
  cudaMalloc(&o, 1 << 24);
  cudaMalloc(&a, 1 << 24);
  cudaMalloc(&i, 8);
  cudaMalloc(&j, 8);
  crowded<<<4, count > 1 ? 1024 : 128>>>(o, a);
  special<<<1, 32>>>(i, j);
  special<<<1, 32 * count>>>(o, a);
  declared<<<1, 1>>>(i, j);
  fragile<<<1, 1>>>(o);
  tuned<<<1, 1>>>(i, 2);
#ifdef BIG
  run<double, 512>(other);
#else
  run<float, 64>(other);
#endif
}

// CHECK: BOUNDED declared(T *__restrict__ o, const T *__restrict__ a) {
template <class T> BOUNDED declared(T *o, const T *a) { o[0] = a[0], o[1] = a[0]; }
