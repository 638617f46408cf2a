// Runs a job whose descriptor has a reserved word, with the same buffer as input and output.
#include "util.h"
struct Job {
  int taps;
  int : 32;
  const int *source;
  int *target;
};
__constant__ Job c_job;
__global__ void run() {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
#pragma unroll
  for (int k = 0; k < 6; ++k) c_job.target[4 * t] += c_job.source[4 * t + ((t + k * c_job.taps) & 3)];
}
int main() {
  int *buffer, *start = device_input<int>(1024);
  cudaMalloc(&buffer, 1024 * sizeof(int));
  cudaMemcpy(buffer, start, 1024 * sizeof(int), cudaMemcpyDeviceToDevice);
  Job job = {3, buffer, buffer};
  cudaMemcpyToSymbol(c_job, &job, sizeof job);
  run<<<2, 128>>>();
  return report(buffer, 1024);
}
