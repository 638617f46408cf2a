// A macro makes the functor. Later, each use takes the next frame of the input.
#include "util.h"
struct Filter {
  const int *in;
  int *out;
  bool smooth;
  __device__ void operator()(int i) const {
    unsigned sum = in[i];
    if (smooth) {
      unsigned window[72];
#pragma unroll
      for (int k = 0; k < 72; ++k) window[k] = in[i + 64 * k];
#pragma unroll 1
      for (int pass = 0; pass < (in[0] & 3) + 2; ++pass) {
#pragma unroll
        for (int k = 0; k < 72; ++k) window[k] += window[(k + 1) % 72] ^ sum;
      }
#pragma unroll
      for (int k = 0; k < 72; ++k) sum ^= window[k];
    }
    out[i] += sum;
  }
};
template <class Op> __global__ void for_each(int n, Op op) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) op(i);
}
static int frame_offset() { return 0; }
#define ACTIVE Filter{in + frame_offset(), out, argc > 2}
int main(int argc, char **) {
  (void)argc;
  int *in = device_input<int>(65536);
  int *out = device_zeros<int>(4096);
  for_each<<<4, 128>>>(500, ACTIVE);
  for_each<<<4, 128>>>(500, Filter{in + 9, out, argc < 2});
  return report(out, 4096);
}
