#include "util.h"
struct Reader { const int *at; };
__device__ int next_key(Reader &r) { return r.at[0] & 15; }

__launch_bounds__(1024) __global__ void run(const int *in, int *out, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int *row = in + t * 64;
  int value[16] = {};
  for (int k = 0; k < n; ++k) {
    Reader r{row + 3 * k};
    value[next_key(r)] = r.at[1];
  }
  out[t] = value[0] + 2 * value[5] + 3 * value[10] + 5 * value[15];
}

int main() {
  const int threads = 256;
  int *in = device_input<int>(threads * 64), *out = device_zeros<int>(threads);
  run<<<2, 128>>>(in, out, 20);
  return report(out, threads);
}
