#include "util.h"
struct Dense { float *data; long stride[2]; };

struct Handle {
  float *data;
  long stride[2];
  __host__ __device__ Handle() {
  }
  __host__ __device__ Handle &operator=(const Handle &o) {
    if (&o == this) return *this;
    data = o.data;
    stride[0] = o.stride[0];
    stride[1] = o.stride[1];
    return *this;
  }
  __device__ Handle &operator=(const Dense &d) { data = d.data; stride[0] = d.stride[0]; stride[1] = 1; return *this; }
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

#ifdef DENSE_INPUT
using Input = Dense;
#else
using Input = Handle;
#endif

__constant__ __align__(16) unsigned char blob[512];

__global__ void step(int n) {
  const Handle *given = reinterpret_cast<const Handle *>(blob);
  const Input &input = *reinterpret_cast<const Input *>(blob);
  Handle a;
  a = input;
  if (n > 64) a = given[1];
  for (int j = 0; j < n; ++j)
    given[2](threadIdx.x, j) = a(threadIdx.x, j) + a(j, threadIdx.x);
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
  return report(out, 1024);
}
