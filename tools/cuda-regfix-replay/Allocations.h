//===- Allocations.h - The memory that the program holds ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This tracks the device memory that the program allocates and frees.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_ALLOCATIONS_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_ALLOCATIONS_H

#include <cupti.h>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace regfix {

struct Region {
  CUdeviceptr Begin = 0;
  size_t Bytes = 0;
  /// Why a replay must not touch it; null if it may.
  const char *OffLimits = nullptr;
  /// The module or library of a variable.
  const void *Owner = nullptr;
  /// The symbol of a variable.
  std::string Name;
  /// What cuMemMap has put here; 0 for other memory.
  CUmemGenericAllocationHandle Handle = 0;
  bool IsManaged = false;

  CUdeviceptr end() const { return Begin + Bytes; }
  bool contains(CUdeviceptr Address) const { return Address - Begin < Bytes; }
};

/// Thread-safe.
class Allocations {
public:
  /// Takes note of a driver call that has succeeded, if it concerns memory.
  void observe(CUpti_CallbackId Call, const void *Parameters);

  void clear() {
    std::scoped_lock Guard(Lock);
    ByAddress.clear();
  }

  /// What is mapped now, by address, as the current context may use it.
  std::vector<Region> regions();

private:
  void add(Region New);
  /// Another process or a network card may use these bytes at any time.
  void share(CUdeviceptr Begin, size_t Bytes = 1);

  std::mutex Lock;
  std::map<CUdeviceptr, Region> ByAddress;
  std::set<CUmemGenericAllocationHandle> SharedHandles;
};

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_ALLOCATIONS_H
