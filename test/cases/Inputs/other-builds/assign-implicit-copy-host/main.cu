// An interval with a hand-written assignment, used on both sides.
#include "util.h"
struct Box {
  int x0, y0, x1, y1;
  __host__ __device__ Box &operator=(const Box &o) {
    if (this == &o) return *this;
    x0 = o.x0; y0 = o.y0; x1 = o.x1; y1 = o.y1;
    return *this;
  }
};
__host__ __device__ inline int grown_area(const Box &b, int by) {
  Box g;
  g = b;
  g.x1 += by;
  return (g.x1 - g.x0) * (g.y1 - g.y0);
}
__global__ void k(const Box *const *in, int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = grown_area(*in[0], t);
}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(1 << 18), *out = device_zeros<int>(1 << 18);
  const Box **boxes = device_zeros<const Box *>(1);
  cudaMemcpy(boxes, &in, sizeof in, cudaMemcpyHostToDevice);
  k<<<8, 128>>>(boxes, out);
  return report(out, 4096);
}
