// Accumulates four frames. The later edit captures the launch once, and replays it for each frame.
#include "util.h"
__constant__ const int *c_in;
__global__ void accumulate(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < 8; ++k) out[t] += c_in[t + k] * (k + 1);
}
static void fill(int *to, int n) { cudaMemcpy(to, device_input<int>(n), n * sizeof(int), cudaMemcpyDeviceToDevice); }
static void select_frame(const int *frame) { cudaMemcpyToSymbol(c_in, &frame, sizeof frame); }
static void step(int *out, cudaStream_t stream) { accumulate<<<2, 128, 0, stream>>>(out); }
int main() {
  int *in;
  cudaMalloc(&in, 2048 * sizeof(int));
  fill(in, 2048);
  int *out;
  cudaMalloc(&out, 2048 * sizeof(int));
  cudaMemset(out, 0, 2048 * sizeof(int));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  select_frame(in);
  // Frames.
  for (int frame = 0; frame < 4; ++frame) {
    select_frame(in + 300 * frame);
    step(out, stream);
  }
  return report(out, 2048);
}
