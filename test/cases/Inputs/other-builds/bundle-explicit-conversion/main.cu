#include "util.h"
struct Fixed {
  int raw;
  __host__ __device__ operator float() const { return raw / 256.0f; }
  __host__ __device__ explicit operator int() const { return (raw + 128) >> 8; }
};
__noinline__ __host__ __device__ int blend(const int *f0, const int *f1, const int *f2, const int *f3, const int *f4, const int *f5, const int *f6, const int *f7, const int *f8, const int *f9, const int *f10, const int *f11, const int *f12, const int *f13, const int *f14, const int *f15, const int *f16, const int *f17, const int *f18, const int *f19, const int *f20, const int *f21, int x, int y) {
  return f0[x] + f1[y] + f2[x] + f3[y] + f4[x] + f5[y] + f6[x] + f7[y] + f8[x] + f9[y] + f10[x] + f11[y] + f12[x] + f13[y] + f14[x] + f15[y] + f16[x] + f17[y] + f18[x] + f19[y] + f20[x] + f21[y];
}
__global__ void run(const int *f0, const int *f1, const int *f2, const int *f3, const int *f4, const int *f5, const int *f6, const int *f7, const int *f8, const int *f9, const int *f10, const int *f11, const int *f12, const int *f13, const int *f14, const int *f15, const int *f16, const int *f17, const int *f18, const int *f19, const int *f20, const int *f21, int x, int n, int *out) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = blend(f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21, x, t + n) - blend(f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21, x, t);
}
int main() {
  static int ramp[64];
  for (int i = 0; i < 64; ++i) ramp[i] = i;
  Fixed probe{450};
  printf("result host %d\n", blend(ramp, ramp, ramp, ramp, ramp, ramp, ramp, ramp, ramp, ramp, ramp, ramp, ramp, ramp, ramp, ramp, ramp, ramp, ramp, ramp, ramp, ramp, probe, 0));
  int *in = device_input<int>(4096), *out = device_zeros<int>(128);
  run<<<1, 128>>>(in + 0, in + 1, in + 2, in + 3, in + 4, in + 5, in + 6, in + 7, in + 8, in + 9, in + 10, in + 11, in + 12, in + 13, in + 14, in + 15, in + 16, in + 17, in + 18, in + 19, in + 20, in + 21, probe, 3, out);
  return report(out, 128);
}
