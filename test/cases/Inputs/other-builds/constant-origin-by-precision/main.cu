// Places points on a map. A build keeps the origin in double precision.
#include "util.h"
#ifdef USE_DOUBLE
typedef double3 real3;
#else
typedef float3 real3;
#endif
struct Grid { const int *src; int *dst; real3 origin; };
__constant__ Grid c_grid;
__global__ void place() {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
#pragma unroll
  for (int x = 1; x < 8; ++x) c_grid.dst[t * 8 + x] = (c_grid.src[t * 8 + x - 1] + 3 * c_grid.src[t * 8 + x]) / 4;
  c_grid.dst[t * 8] = int((c_grid.origin.x + t - 6378000) * 100);
}
static void fill(int *to, int n) { cudaMemcpy(to, device_input<int>(n), n * sizeof(int), cudaMemcpyDeviceToDevice); }
int main(int argc, char **) {
  (void)argc;
  int *a, *b;
  cudaMalloc(&a, 8192);
  fill(a, 2048);
  cudaMalloc(&b, 8192);
  fill(b, 2048);
  const Grid grid{a, b, {6378137.3, 0, 0}};
  cudaMemcpyToSymbol(c_grid, &grid, sizeof grid);
  place<<<2, 128>>>();
  return report(b, 2048);
}
