#include "util.h"
__constant__ const int *c_in;
__global__ void pairs(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 1; k < 8; ++k) out[t * 8 + k] = c_in[t * 8 + k] + c_in[t * 8 + k - 1];
}
// A setting that writes to a member of its owner.
struct Setting {
  int *&target;
  void set(int *value) { target = value; }
};
struct Job {
  int *source, *result;
  Setting source_setting{source};
};
int main(int argc, char **) {
  int *start = device_input<int>(8192), *in, *out;
  cudaMalloc(&in, 32768);
  cudaMalloc(&out, 32768);
  cudaMemcpy(in, start, 32768, cudaMemcpyDeviceToDevice);
  cudaMemcpy(out, start, 32768, cudaMemcpyDeviceToDevice);
  Job job{in, out};
  job.source_setting.set(out); // filter in place
  cudaMemcpyToSymbol(c_in, &job.source, sizeof job.source);
  pairs<<<8, 128>>>(job.result);
  cudaMemcpy(start, out, 32768, cudaMemcpyDeviceToDevice);
  return report(start, 8192);
}
