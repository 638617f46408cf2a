//===- Allocations.cpp - The memory that the program holds ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Allocations.h"
#include "Driver.h"

namespace regfix {

constexpr const char *OfHost = "host", *OfPeer = "peer";

void Allocations::add(Region New) {
  if (New.Bytes == 0)
    return;
  // What it overlaps is gone, as after a reset of the device.
  auto First = ByAddress.lower_bound(New.Begin);
  if (First != ByAddress.begin() &&
      std::prev(First)->second.contains(New.Begin))
    --First;
  ByAddress.erase(First, ByAddress.lower_bound(New.Begin + New.Bytes));
  ByAddress[New.Begin] = std::move(New);
}

void Allocations::share(CUdeviceptr Begin, size_t Bytes) {
  for (auto It = ByAddress.lower_bound(Begin + Bytes);
       It != ByAddress.begin() && (--It)->second.end() > Begin;)
    It->second.OffLimits = OfPeer;
}

static size_t sizeAt(CUdeviceptr Address) {
  size_t Bytes = 0;
  cuPointerGetAttribute(&Bytes, CU_POINTER_ATTRIBUTE_RANGE_SIZE, Address);
  return Bytes;
}

void Allocations::observe(CUpti_CallbackId Call, const void *Parameters) {
  auto Address = [](void *Host) { return reinterpret_cast<CUdeviceptr>(Host); };
  auto AddVariable = [&](const auto &P, const void *Owner) {
    if (P.dptr)
      add({*P.dptr, P.bytes ? *P.bytes : 0, nullptr, Owner, P.name});
  };
  auto Unload = [&](const void *Owner) {
    for (auto It = ByAddress.begin(); It != ByAddress.end();)
      It = It->second.Owner == Owner ? ByAddress.erase(It) : std::next(It);
  };
  auto Import = [&](CUdeviceptr Begin) { add({Begin, sizeAt(Begin), OfPeer}); };

#define REGFIX_ON(Name, Action)                                                \
  case CUPTI_DRIVER_TRACE_CBID_##Name: {                                       \
    [[maybe_unused]] const auto &P =                                           \
        *static_cast<const Name##_params *>(Parameters);                       \
    std::scoped_lock Guard(Lock);                                              \
    Action;                                                                    \
    break;                                                                     \
  }
  switch (Call) {
    REGFIX_ON(cuMemAlloc_v2, add({*P.dptr, P.bytesize}))
    REGFIX_ON(cuMemAllocPitch_v2, add({*P.dptr, *P.pPitch * P.Height}))
    REGFIX_ON(cuMemAllocManaged, add({*P.dptr, P.bytesize}))
    REGFIX_ON(cuMemAllocAsync, add({*P.dptr, P.bytesize}))
    REGFIX_ON(cuMemAllocAsync_ptsz, add({*P.dptr, P.bytesize}))
    REGFIX_ON(cuMemAllocFromPoolAsync, add({*P.dptr, P.bytesize}))
    REGFIX_ON(cuMemAllocFromPoolAsync_ptsz, add({*P.dptr, P.bytesize}))
    REGFIX_ON(cuMemMap, add({P.ptr, P.size, nullptr, nullptr, "", P.handle}))
    REGFIX_ON(cuMemAllocHost_v2, add({Address(*P.pp), P.bytesize, OfHost}))
    REGFIX_ON(cuMemHostAlloc, add({Address(*P.pp), P.bytesize, OfHost}))
    REGFIX_ON(cuMemHostRegister_v2, add({Address(P.p), P.bytesize, OfHost}))
    REGFIX_ON(cuModuleGetGlobal_v2, AddVariable(P, P.hmod))
    REGFIX_ON(cuLibraryGetGlobal, AddVariable(P, P.library))
    REGFIX_ON(cuLibraryGetManaged, AddVariable(P, P.library))
    REGFIX_ON(cuMemFree_v2, ByAddress.erase(P.dptr))
    REGFIX_ON(cuMemFreeAsync, ByAddress.erase(P.dptr))
    REGFIX_ON(cuMemFreeAsync_ptsz, ByAddress.erase(P.dptr))
    REGFIX_ON(cuMemFreeHost, ByAddress.erase(Address(P.p)))
    REGFIX_ON(cuMemHostUnregister, ByAddress.erase(Address(P.p)))
    REGFIX_ON(cuMemUnmap,
              ByAddress.erase(ByAddress.lower_bound(P.ptr),
                              ByAddress.lower_bound(P.ptr + P.size)))
    REGFIX_ON(cuModuleUnload, Unload(P.hmod))
    REGFIX_ON(cuLibraryUnload, Unload(P.library))
    REGFIX_ON(cuIpcGetMemHandle, share(P.dptr))
    REGFIX_ON(cuIpcOpenMemHandle_v2, Import(*P.pdptr))
    REGFIX_ON(cuIpcCloseMemHandle, ByAddress.erase(P.dptr))
    REGFIX_ON(cuMemPoolExportPointer, share(P.ptr))
    REGFIX_ON(cuMemPoolImportPointer, Import(*P.ptr_out))
    REGFIX_ON(cuMemCreate, SharedHandles.erase(*P.handle))
    REGFIX_ON(cuMemExportToShareableHandle, SharedHandles.insert(P.handle))
    REGFIX_ON(cuMemImportFromShareableHandle, SharedHandles.insert(*P.handle))
    REGFIX_ON(cuMulticastCreate, SharedHandles.insert(*P.mcHandle))
    REGFIX_ON(cuMulticastBindMem, SharedHandles.insert(P.memHandle))
    REGFIX_ON(cuMulticastBindAddr, share(P.memptr, P.size))
    // These two prepare memory for a network card or a disk.
    REGFIX_ON(cuMemGetHandleForAddressRange, share(P.dptr, P.size))
    REGFIX_ON(cuPointerSetAttribute, share(P.ptr))
  default:
    break;
  }
#undef REGFIX_ON
}

std::vector<Region> Allocations::regions() {
  CUcontext Current = nullptr;
  CUdevice Device = 0;
  check(cuCtxGetCurrent(&Current));
  check(cuCtxGetDevice(&Device));
  std::scoped_lock Guard(Lock);
  std::vector<Region> All;
  for (auto [Begin, R] : ByAddress) {
    unsigned Type = 0, IsManaged = 0, Access = 0;
    int Ordinal = 0;
    CUcontext Context = nullptr;
    CUpointer_attribute Names[] = {
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
        CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, CU_POINTER_ATTRIBUTE_CONTEXT,
        CU_POINTER_ATTRIBUTE_ACCESS_FLAGS};
    void *Values[] = {&Type, &IsManaged, &Ordinal, &Context, &Access};
    // A graph's allocation, or one of a context that is gone.
    if (cuPointerGetAttributes(std::size(Names), Names, Values, Begin) !=
            CUDA_SUCCESS ||
        Type == 0)
      continue;
    R.IsManaged = IsManaged;
    if (!IsManaged && Type == CU_MEMORYTYPE_HOST)
      R.OffLimits = OfHost;
    else if (SharedHandles.count(R.Handle) ||
             (!IsManaged &&
              (Ordinal != Device || (Context && Context != Current))))
      R.OffLimits = OfPeer;
    else if (!IsManaged && !R.Owner && !R.OffLimits &&
             Access != CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE)
      continue;
    // One array may lie in many mappings.
    if (Region *Last = All.empty() ? nullptr : &All.back();
        Last && Last->Handle && R.Handle && Last->end() == R.Begin) {
      Last->Bytes += R.Bytes;
      Last->OffLimits = R.OffLimits ? R.OffLimits : Last->OffLimits;
    } else {
      All.push_back(std::move(R));
    }
  }
  return All;
}

} // namespace regfix
