// A struct that ?: chooses by its address stays in local memory.
// RUN: rm -rf %t && mkdir %t && cp %s %t/input.cu
// RUN: cuda-regfix %t/input.cu --fix --full-report --checks=-regfix-shared-local -- %{sm90} | FileCheck %s --check-prefix=WHY
// RUN: grep -v '^ *//' %t/input.cu | FileCheck %s --check-prefix=FIXED
struct Moments {
  float mean, spread;
  long count;
  float weight;
  __device__ Moments(float mean, float spread, long count, float weight) : mean(mean), spread(spread), count(count), weight(weight) {}
};
__device__ float total(Moments m) { return m.mean * m.weight + m.spread * m.count; }
__device__ float total(float sum) { return sum; }

template <class T> __device__ float row_total(T value, const T &identity, T *rows, int count) {
  if (threadIdx.x % 32 == 0)
    rows[threadIdx.x / 32] = value;
  __syncthreads();
  value = threadIdx.x < count ? rows[0] : identity;
  // WHY: input.cu:[[@LINE-1]]:{{.*}} '?:' chooses between the addresses of two objects
  // FIXED: value = threadIdx.x < count ? value_of(rows[0]) : value_of(identity);
  return total(value);
}

extern __shared__ long storage[];
__global__ void moments(float *out, int count) {
  out[threadIdx.x] = row_total(Moments(out[0], out[1], count, 1), Moments(0, 0, 0, 1), (Moments *)storage, count);
}
__global__ void sums(float *out, int count) { out[threadIdx.x] = row_total(*out, 0.f, (float *)storage, count); }
// WHY: 1 of 1 frames
