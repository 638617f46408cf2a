//===- Launch.cpp - One launch of the program's ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Launch.h"
#include "Driver.h"
#include "StableName.h"

#include <tuple>

namespace regfix {

template <typename Call> static Launch plainLaunch(const void *Parameters) {
  auto &P = *static_cast<Call *>(const_cast<void *>(Parameters));
  Launch L;
  L.Handle = &P.f;
  L.Config = {
      P.gridDimX,  P.gridDimY,       P.gridDimZ, P.blockDimX, P.blockDimY,
      P.blockDimZ, P.sharedMemBytes, P.hStream,  nullptr,     0};
  L.Parameters = P.kernelParams;
  if constexpr (std::is_same_v<Call, cuLaunchKernel_params>)
    L.Extra = P.extra;
  else
    L.IsCooperative = true;
  return L;
}

static Launch extendedLaunch(const void *Parameters) {
  auto &P =
      *static_cast<cuLaunchKernelEx_params *>(const_cast<void *>(Parameters));
  return {&P.f, *P.config, false, P.kernelParams, P.extra};
}

static Launch perThread(Launch L) {
  if (!L.Config.hStream)
    L.Config.hStream = CU_STREAM_PER_THREAD;
  return L;
}

std::optional<Launch> Launch::of(CUpti_CallbackId Call,
                                 const void *Parameters) {
  switch (Call) {
  case CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel:
    return plainLaunch<cuLaunchKernel_params>(Parameters);
  case CUPTI_DRIVER_TRACE_CBID_cuLaunchKernel_ptsz:
    return perThread(plainLaunch<cuLaunchKernel_params>(Parameters));
  case CUPTI_DRIVER_TRACE_CBID_cuLaunchCooperativeKernel:
    return plainLaunch<cuLaunchCooperativeKernel_params>(Parameters);
  case CUPTI_DRIVER_TRACE_CBID_cuLaunchCooperativeKernel_ptsz:
    return perThread(plainLaunch<cuLaunchCooperativeKernel_params>(Parameters));
  case CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx:
    return extendedLaunch(Parameters);
  case CUPTI_DRIVER_TRACE_CBID_cuLaunchKernelEx_ptsz:
    return perThread(extendedLaunch(Parameters));
  default:
    return std::nullopt;
  }
}

Shape shapeOf(uint64_t Blocks, unsigned X, unsigned Y, unsigned Z,
              unsigned SharedBytes) {
  auto Bits = [](uint64_t N) -> unsigned {
    return N == 0 ? 0 : 64 - __builtin_clzll(N);
  };
  return {Bits(Blocks), X, Y, Z, Bits(SharedBytes)};
}

std::string shapeName(const Shape &Of) {
  std::string Name;
  for (unsigned Number : Of)
    Name += (Name.empty() ? "" : " ") + std::to_string(Number);
  return Name;
}

CUfunction functionOf(CUfunction Handle) {
  CUfunction Function = nullptr;
  return cuKernelGetFunction(&Function, reinterpret_cast<CUkernel>(Handle)) ==
                 CUDA_SUCCESS
             ? Function
             : Handle;
}

std::string nameOf(CUfunction Handle) {
  const char *Name = "";
  cuFuncGetName(&Name, functionOf(Handle));
  return stableName(Name);
}

uint64_t Launch::residentBlocks(CUfunction Function) const {
  int Each = 0;
  cuOccupancyMaxActiveBlocksPerMultiprocessor(&Each, Function, threads(),
                                              Config.sharedMemBytes);
  return uint64_t(Each) *
         deviceAttribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
}

std::vector<size_t> parameterSizes(CUfunction Function) {
  std::vector<size_t> Sizes;
  for (size_t Offset = 0, Size = 0;
       cuFuncGetParamInfo(Function, Sizes.size(), &Offset, &Size) ==
       CUDA_SUCCESS;)
    Sizes.push_back(Size);
  return Sizes;
}

Arguments Launch::arguments(CUfunction Function) const {
  const char *Buffer = nullptr;
  for (void **Key = Extra; Key && *Key != CU_LAUNCH_PARAM_END; Key += 2)
    if (*Key == CU_LAUNCH_PARAM_BUFFER_POINTER)
      Buffer = static_cast<const char *>(Key[1]);
  Arguments All;
  for (size_t Offset = 0, Size = 0;
       cuFuncGetParamInfo(Function, All.size(), &Offset, &Size) ==
       CUDA_SUCCESS;) {
    const char *Start = Buffer
                            ? Buffer + Offset
                            : static_cast<const char *>(Parameters[All.size()]);
    All.emplace_back(Start, Start + Size);
  }
  return All;
}

template <typename Config> static auto dimensionsOf(Config &C) {
  return std::tie(C.gridDimX, C.gridDimY, C.gridDimZ, C.blockDimX, C.blockDimY,
                  C.blockDimZ, C.sharedMemBytes);
}

std::array<unsigned, 7> Launch::dimensions() const {
  return std::apply([](auto... Each) { return std::array{Each...}; },
                    dimensionsOf(Config));
}

void Launch::setDimensions(const std::array<unsigned, 7> &All) {
  dimensionsOf(Config) = std::tuple_cat(All);
}

CUresult Launch::repeat(CUfunction Function, Arguments &Values,
                        CUstream Stream) const {
  // Events and the like belong to the program's launch alone.
  std::vector<CUlaunchAttribute> Kept;
  for (unsigned I = 0; I < Config.numAttrs; ++I)
    if (CUlaunchAttributeID Id = Config.attrs[I].id;
        Id != CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION &&
        Id != CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_EVENT &&
        Id != CU_LAUNCH_ATTRIBUTE_LAUNCH_COMPLETION_EVENT &&
        Id != CU_LAUNCH_ATTRIBUTE_DEVICE_UPDATABLE_KERNEL_NODE)
      Kept.push_back(Config.attrs[I]);
  if (IsCooperative) {
    Kept.emplace_back().id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE;
    Kept.back().value.cooperative = 1;
  }
  CUlaunchConfig Own = Config;
  Own.hStream = Stream;
  Own.attrs = Kept.data();
  Own.numAttrs = Kept.size();
  std::vector<void *> Pointers;
  for (std::vector<char> &Value : Values)
    Pointers.push_back(Value.data());
  return cuLaunchKernelEx(&Own, Function, Pointers.data(), nullptr);
}

} // namespace regfix
