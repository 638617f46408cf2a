#include "util.h"
struct Grid { int width, height; };
struct Window : Grid { const int *data; int width; };
__constant__ Window c_window;
__global__ void crop(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = t / c_window.width, x = t % c_window.width;
  for (int k = 0; k < 8; ++k) out[t] += c_window.data[(y + k) * c_window.Grid::width + x];
}
int main() {
  int *a, *b, *out, *in = device_input<int>(16384);
  cudaMalloc(&a, 32768);
  cudaMalloc(&b, 32768);
  cudaMalloc(&out, 32768);
  cudaMemcpy(a, in, 32768, cudaMemcpyDeviceToDevice);
  cudaMemcpy(b, in + 8192, 32768, cudaMemcpyDeviceToDevice);
  cudaMemset(out, 0, 32768);
  Window w = {{100, 80}, a, 32};
  cudaMemcpyToSymbol(c_window, &w, sizeof w);
  crop<<<8, 128>>>(out);
  return report(out, 8192);
}
