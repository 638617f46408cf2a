// Adds up residuals of negated products that are read from volatile shared memory.
#include "util.h"
template <class T> __device__ float residual(T *row, int n) {
  float total = 0;
  for (int k = 0; k < n; ++k) {
    T term[2];
    term[0] = -(row[k] * row[k + 2]);
    term[1] = row[k + 1];
    total += term[0] - term[1];
  }
  return total;
}
static __global__ void __launch_bounds__(128) count(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  __shared__ float tile[256];
  tile[threadIdx.x] = in[t] * 0.37f;
  tile[threadIdx.x + 128] = in[t + 128] * 0.11f;
  __syncthreads();
  volatile float *row = tile + threadIdx.x;
  out[t] = __float_as_uint(residual(row, n)) % 100003;
}

int main() {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  count<<<32, 128>>>(in, out, 11);
  return report(out, 4096);
}
