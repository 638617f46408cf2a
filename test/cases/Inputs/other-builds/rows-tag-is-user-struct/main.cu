#include "util.h"
struct tile_rows { int first, last; };
__device__ void fill(int *to, const int *from, int n) { for (int k = 0; k < 32; ++k) to[k] = 0; for (int k = 0; k < n; ++k) to[from[k] % 32] += k; }
__device__ int neighbour(const int *in, int n) {
  int tile[32];
  fill(tile, in + 7, n);
  return tile[in[1] % 32];
}
__device__ int centre(const int *in, int n) {
  int tile[32];
  fill(tile, in, n);
  const int pick = neighbour(in, n);
  return tile[pick % 32];
}
static __global__ void run(const int *in, int *out, tile_rows rows) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  out[t] = centre(in + t, rows.last - rows.first);
}
int main(int argc, char **) {
  int *in = device_input<int>(1 << 20), *out = device_zeros<int>(1 << 20);
  run<<<8, 128>>>(in, out, tile_rows{2, 50});
  return report(out, 1 << 20);
}
