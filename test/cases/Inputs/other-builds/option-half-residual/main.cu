#include "util.h"
#include <cuda_fp16.h>
#include "crowd.cuh"

__global__ void run(int *in, int *out, bool calibrate) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  __half x = __hmul(__int2half_rn(in[t] % 61), __ushort_as_half(0x2e66 + in[t + 1]));
  if (calibrate) {
    crowd<80>(in + 4096 + t * 80);
    x = __int2half_rn(in[t + 2]);
  }
  out[t] = __half_as_ushort(__hadd(x, __ushort_as_half(0x3555)));
}

int main(int argc, char **) {
  int *in = device_input<int>(65536), *out = device_zeros<int>(4096);
  run<<<2, 256>>>(in, out, argc > 1);
  return report(out, 4096);
}
