// A second context fills a halo buffer while the kernel is launched.
#include "digits.h"
#include <unistd.h>
__global__ void interior(int *out) { out[place()] += digit(place()); }
static void CUDA_CB nap(void *) { usleep(2000); }
int main() {
  constexpr int kWords = 400, kLaunches = 20;
  int *out = zeros(), *halo = zeros();
  CUcontext first, second;
  CUdevice device;
  OK(cuCtxGetCurrent(&first));
  OK(cuCtxGetDevice(&device));
#if CUDA_VERSION >= 13000
  OK(cuCtxCreate(&second, nullptr, 0, device));
#else
  OK(cuCtxCreate(&second, 0, device));
#endif
  CUdeviceptr ones;
  CUstream stream;
  OK(cuMemAlloc(&ones, 4));
  OK(cuMemsetD32(ones, 1, 1));
  OK(cuCtxSynchronize());
  OK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  for (int i = 0; i < kWords; ++i) {
    OK(cuLaunchHostFunc(stream, nap, nullptr));
    OK(cuMemcpyPeerAsync(CUdeviceptr(halo + i), first, ones, second, 4, stream));
  }
  OK(cuCtxSetCurrent(first));
  printf("copies still under way: %d\n", cuStreamQuery(stream) == CUDA_ERROR_NOT_READY);
  for (int i = 0; i < kLaunches; ++i)
    interior<<<kBlocks, kThreads>>>(out);
  OK(cuStreamSynchronize(stream));
  int got[kWords], lost = 0;
  OK(cudaMemcpy(got, halo, sizeof got, cudaMemcpyDeviceToHost));
  for (int word : got) lost += word != 1;
  printf("%d of %d halo words lost\n", lost, kWords);
  return wrong("interior", out, kLaunches) | (lost != 0);
}
