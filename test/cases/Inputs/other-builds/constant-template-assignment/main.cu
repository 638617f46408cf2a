#include "util.h"
struct View {
  const int *data; int stride;
  // Takes the data of any other view, and keeps its own stride.
  template <class Other> View &operator=(Other &&other) { data = other.data; return *this; }
};
__constant__ View c_view;
__global__ void prefix(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 1; k < 8; ++k) out[t * 8 + k] = c_view.data[t * c_view.stride + k] + c_view.data[t * c_view.stride + k - 1];
}
int main() {
  int *a, *out, *in = device_input<int>(16384);
  cudaMalloc(&a, 32768);
  cudaMalloc(&out, 32768);
  cudaMemcpy(a, in, 32768, cudaMemcpyDeviceToDevice);
  cudaMemset(out, 0, 32768);
  View view = {a, 8};
  cudaMemcpyToSymbol(c_view, &view, sizeof view);
  prefix<<<8, 128>>>(out);
  return report(out, 8192);
}
