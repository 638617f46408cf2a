// A cause is the one that the compiled code bears out, not the first that the
// source suggests.
// RUN: cuda-regfix %s --explain-only -- %{sm90} | FileCheck %s

struct Limbs { unsigned limb[4]; };
__device__ __forceinline__ void store(Limbs *to, unsigned value) {
#pragma unroll
  for (int i = 0; i < 4; ++i)
    to->limb[i] = value + i;
}
__device__ __forceinline__ unsigned load(const Limbs *from) {
  unsigned sum = 0;
#pragma unroll
  for (int i = 0; i < 4; ++i)
    sum ^= from->limb[i];
  return sum;
}

// The loops are unrolled, so their counters are no cause.
// CHECK-DAG: causes.cu:[[#@LINE+4]]:{{.*}} because 'table' is reached by pointer arithmetic here
__global__ void windowed(unsigned *data, int n) {
  Limbs table[16];
  for (int i = 0; i < n; ++i)
    store(table + i, data[i]);
  data[0] = load(table + data[1]);
}

// nvcc sees through the capture.
__global__ void captured(float *data, const int *at) {
  float sums[16] = {};
  auto add = [&](int i) {
    // CHECK-DAG: causes.cu:[[#@LINE+1]]:{{.*}} because {{.*}}'sums' {{.*}}run{{.}}time
    sums[at[i]] += data[i];
  };
  for (int i = 0; i < at[0]; ++i)
    add(i);
  data[0] = sums[3];
}

// It sees through a view too, which the analysis does not follow.
struct Window {
  float *first;
  // CHECK-DAG: causes.cu:[[#@LINE+1]]:{{.*}} because the compiled code reaches 'row' at a run-time offset here
  __device__ void add(int i, float value) { first[i] += value; }
};
__global__ void viewed(float *data, const int *at) {
  float row[16] = {};
  Window all{row};
  for (int i = 0; i < at[0]; ++i)
    all.add(at[i], data[i]);
  data[0] = row[3];
}
