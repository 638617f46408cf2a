#include "util.h"
#include "mix.h"
static __device__ __noinline__ int slope(int c0, int c1, int c2, int c3, int c4, int c5, int c6, int c7, int c8, int c9, int c10, int c11, int c12, int c13, int c14, int c15, int c16, int c17, int c18, int c19, int c20, int c21, int c22, int c23, int c24, int c25, int c26, int c27, int i) {
  return poly(c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15, c16, c17, c18, c19, c20, c21, c22, c23, c24, c25, c26, c27, i + 1) - poly(c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15, c16, c17, c18, c19, c20, c21, c22, c23, c24, c25, c26, c27, i);
}
static __device__ __noinline__ int bend(int c0, int c1, int c2, int c3, int c4, int c5, int c6, int c7, int c8, int c9, int c10, int c11, int c12, int c13, int c14, int c15, int c16, int c17, int c18, int c19, int c20, int c21, int c22, int c23, int c24, int c25, int c26, int c27, int i) {
  return slope(c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15, c16, c17, c18, c19, c20, c21, c22, c23, c24, c25, c26, c27, i + 1) - slope(c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15, c16, c17, c18, c19, c20, c21, c22, c23, c24, c25, c26, c27, i);
}
__global__ void varied(const int *in, int *out) {
  int i = threadIdx.x;
  out[i] = bend(in[i + 0], in[i + 1], in[i + 2], in[i + 3], in[i + 4], in[i + 5], in[i + 6], in[i + 7], in[i + 8], in[i + 9], in[i + 10], in[i + 11], in[i + 12], in[i + 13], in[i + 14], in[i + 15], in[i + 16], in[i + 17], in[i + 18], in[i + 19], in[i + 20], in[i + 21], in[i + 22], in[i + 23], in[i + 24], in[i + 25], in[i + 26], in[i + 27], i);
}
int main() {
  int *in = device_input<int>(8192), *out = device_zeros<int>(256);
  varied<<<1, 128>>>(in, out);
  return report(out, 256);
}
