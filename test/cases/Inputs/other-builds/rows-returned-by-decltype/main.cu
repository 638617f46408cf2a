// Measures the distance between the histograms of two windows.
#include "util.h"
struct Histogram { int bin[24]; };
template <class T> __device__ decltype(auto) histogram_of(const T *values, int n) {
  Histogram h = {};
  for (int k = 0; k < n; ++k) h.bin[values[k] % 24]++;
  return h;
}
__device__ int distance(const Histogram &a, const Histogram &b) {
  int sum = 0;
#pragma unroll
  for (int k = 0; k < 24; ++k) sum += abs(a.bin[k] - b.bin[k]);
  return sum;
}
__global__ void __launch_bounds__(64) compare(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = distance(histogram_of(in + t, n), histogram_of(in + t + 500, n));
}
int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(256);
  compare<<<4, 64>>>(in, out, 60);
  return report(out, 256);
}
