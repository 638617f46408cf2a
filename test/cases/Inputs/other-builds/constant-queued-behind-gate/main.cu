#include "util.h"
#include <atomic>
__constant__ const int *c_in;
__global__ void pairs(int *out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 1; k < 8; ++k) out[t * 8 + k] = c_in[t * 8 + k] + c_in[t * 8 + k - 1];
}
static std::atomic<bool> frame_ready;
static void CUDART_CB wait_for_frame(void *) { while (!frame_ready) {} }
int main(int argc, char **) {
  int *start = device_input<int>(8192), *in, *mid, *out;
  cudaMalloc(&in, 32768);
  cudaMalloc(&mid, 32768);
  cudaMalloc(&out, 32768);
  cudaMemcpy(in, start, 32768, cudaMemcpyDeviceToDevice);
  cudaMemset(mid, 0, 32768);
  cudaMemset(out, 0, 32768);
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMemcpyToSymbol(c_in, &mid, sizeof mid);
  pairs<<<8, 128>>>(out); // warm up
  cudaDeviceSynchronize();
  // Queue the work ahead of the frame, to hide the launch latency.
  cudaLaunchHostFunc(stream, wait_for_frame, nullptr);
  pairs<<<8, 128, 0, stream>>>(out);
  cudaMemcpyToSymbol(c_in, &in, sizeof in);
  cudaStreamSynchronize(0);
  frame_ready = true;
  cudaDeviceSynchronize();
  cudaMemcpy(start, out, 32768, cudaMemcpyDeviceToDevice);
  return report(start, 8192);
}
