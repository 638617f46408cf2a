#include "util.h"
__device__ float made;

struct Handle {
  float *data;
  long stride[2];
  __host__ __device__ Handle() {
#if defined(COUNT_HANDLES) && defined(__CUDA_ARCH__)
    atomicAdd(&made, 1.f);
#endif
  }
  __host__ __device__ Handle &operator=(const Handle &o) {
    if (&o == this) return *this;
    data = o.data;
    stride[0] = o.stride[0];
    stride[1] = o.stride[1];
    return *this;
  }
  __device__ float &operator()(int i, int j) const {
    const int at[2] = {i, j};
    long off = 0;
    for (int r = 0; r < 2; ++r) off += at[r] * stride[r];
    return data[off];
  }
  __device__ float extra() const {
    return 0;
  }
};

struct Work {
  Handle a, b, c;
  __device__ Work(const Work &w, int) { a = w.a; b = w.b; c = w.c; }
};

__constant__ __align__(16) unsigned char blob[512];

__global__ void step(int n) {
  const Work &given = *reinterpret_cast<const Work *>(blob);
  Work mine(given, 0);
  for (int j = 0; j < n; ++j)
    mine.c(threadIdx.x, j) = mine.a(threadIdx.x, j) * mine.b(j, threadIdx.x) + mine.a.extra();
}

int main() {
  float *in = device_input<float>(4096), *out = device_zeros<float>(1024);
  Handle h[3];
  for (int k = 0; k < 3; ++k) {
    h[k].data = k == 2 ? out : in + 100 * k;
    h[k].stride[0] = 8;
    h[k].stride[1] = 1;
  }
  cudaMemcpyToSymbol(blob, h, sizeof h);
  step<<<1, 32>>>(8);
  cudaMemcpyFromSymbol(out + 1000, made, sizeof(float), 0, cudaMemcpyDeviceToDevice);
  return report(out, 1024);
}
