// Unless the build has no mask, the constructor binds it. An unbound view reads as 1.
#include "util.h"
struct View {
  bool is_bound = false;
  float *data;
  long stride[2];
  __host__ __device__ View() {}
  __host__ __device__ View(const View &o) : is_bound(o.is_bound), data(o.data), stride{o.stride[0], o.stride[1]} {}
  __host__ __device__ View &operator=(const View &o) {
    if (&o == this) return *this;
    is_bound = o.is_bound;
    data = o.data;
    stride[0] = o.stride[0];
    stride[1] = o.stride[1];
    return *this;
  }
  __device__ float &operator()(int i, int j) const { return data[i * stride[0] + j * stride[1]]; }
};
struct Work {
  View source, target, mask;
  __device__ Work(const Work &w, int);
};
__device__ Work::Work(const Work &w, int) {
  source = w.source;
  target = w.target;
#ifndef NO_MASK
  mask = w.mask;
#endif
}
__constant__ __align__(16) unsigned char blob[512];
__global__ void step(int n) {
  Work w(*reinterpret_cast<const Work *>(blob), 0);
  for (int j = 0; j < n; ++j)
    w.target(threadIdx.x, j) = w.source(threadIdx.x, j) * (w.mask.is_bound ? w.mask(j, threadIdx.x) : 1.0f);
}

int main() {
  float *in = device_input<float>(4096), *out = device_zeros<float>(1024);
  View h[3];
  for (int k = 0; k < 3; ++k) {
    h[k].is_bound = true;
    h[k].data = k == 1 ? out : in + 100 * k;
    h[k].stride[0] = 8;
    h[k].stride[1] = 1;
  }
  cudaMemcpyToSymbol(blob, h, sizeof h);
  step<<<1, 32>>>(8);
  return report(out, 1024);
}
