#include <cstdio>

class Tuple {
  long long items[6];
public:
  __device__ Tuple(const int *from) : items{from[0], from[1], from[2], from[3], from[4], from[5]} {}
  __device__ const long long &operator[](int i) const { return items[i]; }
};
class Column {
  const int *first;
  int stride;
public:
  __device__ Column(const int *from, int step) : first(from), stride(step) {}
  __device__ const int &operator[](int i) const { return first[i * stride]; }
};

template <class Vector>
__device__ int follow(const Vector &v, int steps) {
  int at = 0, sum = 0;
  for (int s = 0; s < steps; ++s) {
    int value = v[at];
    sum += value;
    at = (value + s) % 6;
  }
  return sum;
}

__global__ void walk(const int *in, long long *out, int steps) {
  Tuple row(in + threadIdx.x * 6);
  out[threadIdx.x] = follow(row, steps);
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
  walk<<<1, 64>>>(in, out, 9);
  int error = cudaGetLastError();
  if (error == 0) error = cudaDeviceSynchronize();
  cudaMemcpy(host_out, out, sizeof host_out, cudaMemcpyDeviceToHost);
  unsigned long long hash = 0;
  for (long long value : host_out) hash = hash * 31 + (unsigned long long)value;
  printf("result %llu error %d\n", hash, error);
}
