// Blends up to three planes. The table on the GPU has room for all; an absent plane stays null.
#include "util.h"
#ifndef PLANES
#define PLANES 3
#endif
__constant__ const int *c_planes[3];
__global__ void blend(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 8; ++k) {
    out[t] += c_planes[0][t + k] + 2 * c_planes[1][t + k];
    if (c_planes[2]) out[t] += 3 * c_planes[2][t + k];
  }
}
static void fill(int *to, int n) { cudaMemcpy(to, device_input<int>(n), n * sizeof(int), cudaMemcpyDeviceToDevice); }
struct Frame { const int *planes[PLANES]; size_t pitch; };
int main() {
  int *luma;
  cudaMalloc(&luma, 2048 * sizeof(int));
  fill(luma, 2048);
  int *chroma;
  cudaMalloc(&chroma, 2048 * sizeof(int));
  fill(chroma, 2048);
  int *alpha;
  cudaMalloc(&alpha, 2048 * sizeof(int));
  fill(alpha, 2048);
  int *out;
  cudaMalloc(&out, 2048 * sizeof(int));
  cudaMemset(out, 0, 2048 * sizeof(int));
  Frame frame;
  frame.pitch = 2048;
  frame.planes[0] = luma;
  frame.planes[1] = chroma;
#if PLANES > 2
  frame.planes[2] = alpha;
#endif
  cudaMemcpyToSymbol(c_planes, frame.planes, sizeof frame.planes);
  blend<<<2, 128>>>(out);
  return report(out, frame.pitch);
}
