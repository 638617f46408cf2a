#include <cstdio>

struct Dual {
  long long value, slope;
  __device__ Dual(long long v = 0, long long s = 0) : value(v), slope(s) {}
  __device__ Dual(const Dual &other) : value(other.value), slope(other.slope) {}
  __device__ Dual &operator=(const Dual &other) { value = other.value; slope = other.slope; return *this; }
  __device__ Dual &operator+=(const Dual &other) { value += other.value; slope += other.slope; return *this; }
};
__device__ inline long long primal(long long x) { return x; }
__device__ inline long long primal(const Dual &x) { return x.value; }
#ifdef AUTODIFF
typedef Dual scalar;
#else
typedef long long scalar;
#endif

__global__ void scatter(const int *in, long long *out, int count) {
  scalar force[6] = {};
  for (int i = 0; i < count; ++i) {
    int sample = in[threadIdx.x * count + i];
    force[sample % 6] += scalar(sample);
  }
  out[threadIdx.x] = primal(force[0]) + 3 * primal(force[1]) + 5 * primal(force[2]);
}

int main() {
  static int host_in[65536];
  static long long host_out[1024];
  unsigned state = 12345;
  for (int &value : host_in) {
    state = state * 1664525u + 1013904223u;
    value = int((state >> 8) % 1000);
  }
  int *in;
  long long *out;
  cudaMalloc(&in, sizeof host_in);
  cudaMalloc(&out, sizeof host_out);
  cudaMemcpy(in, host_in, sizeof host_in, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, sizeof host_out);
  scatter<<<1, 64>>>(in, out, 20);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
