#include "util.h"
__constant__ const int *c_in;
__global__ void pairs(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 1; k < 8; ++k) out[t * 8 + k] = c_in[t * 8 + k] + c_in[t * 8 + k - 1];
}
struct Stage {
  int *input, *output;
  int **port = &input; // where connect() plugs in
};
int main(int argc, char **) {
  int *start = device_input<int>(8192), *in, *out;
  cudaMalloc(&in, 32768);
  cudaMalloc(&out, 32768);
  cudaMemcpy(in, start, 32768, cudaMemcpyDeviceToDevice);
  cudaMemcpy(out, start, 32768, cudaMemcpyDeviceToDevice);
  Stage stage{in, out};
  const bool in_place = argc == 1;
  if (in_place) *stage.port = stage.output;
  cudaMemcpyToSymbol(c_in, &stage.input, sizeof stage.input);
  pairs<<<8, 128>>>(stage.output);
  cudaMemcpy(start, out, 32768, cudaMemcpyDeviceToDevice);
  return report(start, 8192);
}
