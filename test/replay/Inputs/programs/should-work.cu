// A CUfunction handle with an extra buffer, 8 KB of parameters, programmatic launch,
// cuMemMap and pitched memory.
#include "digits.h"
struct Big { int pad[2048]; int *out; };
__global__ void by_extra(int *out) { out[place()] += digit(place()); }
__global__ void by_big(const __grid_constant__ Big b) { b.out[place()] += digit(place()) + b.pad[2047]; }
__global__ void dependent(int *out) { cudaGridDependencySynchronize(); out[place()] += digit(place()); }
__global__ void on_mapped(int *out) { out[place()] += digit(place()); }
__global__ void on_pitched(int *out) { out[place()] += digit(place()); }
int main() {
  int *a = zeros(), *b = zeros(), *c = zeros(), *pitched;
  CUfunction f;
  OK(cudaGetFuncBySymbol(&f, (void *)by_extra));
  size_t size = sizeof a, pitch, unit;
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &a, CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
  OK(cuLaunchKernel(f, kBlocks, 1, 1, kThreads, 1, 1, 0, nullptr, nullptr, extra));
  static Big big;
  big.out = b;
  by_big<<<kBlocks, kThreads>>>(big);
  cudaLaunchAttribute attribute = {cudaLaunchAttributeProgrammaticStreamSerialization};
  attribute.val.programmaticStreamSerializationAllowed = 1;
  cudaLaunchConfig_t config = {kBlocks, kThreads, 0, cudaStreamPerThread, &attribute, 1};
  for (int i = 0; i < 4; ++i) OK(cudaLaunchKernelEx(&config, dependent, c));
  CUmemAllocationProp prop = {CU_MEM_ALLOCATION_TYPE_PINNED};
  prop.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
  OK(cuMemGetAllocationGranularity(&unit, &prop, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
  CUdeviceptr base;
  OK(cuMemAddressReserve(&base, 2 * unit, 0, 0, 0));
  for (int i = 0; i < 2; ++i) {
    CUmemGenericAllocationHandle handle;
    OK(cuMemCreate(&handle, unit, &prop, 0));
    OK(cuMemMap(base + i * unit, unit, 0, handle, 0));
  }
  CUmemAccessDesc access = {prop.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  OK(cuMemSetAccess(base, 2 * unit, &access, 1));
  OK(cuMemsetD8(base, 0, 2 * unit));
  int *mapped = (int *)(base + unit) - kCount / 2;
  on_mapped<<<kBlocks, kThreads>>>(mapped);
  OK(cudaMallocPitch(&pitched, &pitch, 1024, kCount / 256));
  OK(cudaMemset(pitched, 0, kCount * sizeof(int)));
  on_pitched<<<kBlocks, kThreads>>>(pitched);
  return wrong("extra", a, 1) | wrong("big", b, 1) | wrong("dependent", c, 4) |
         wrong("mapped", mapped, 1) | wrong("pitched", pitched, 1);
}
