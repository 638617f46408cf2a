//===- Reach.h - The memory that a launch can use -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This finds the allocations that a launch can write, or refuses the launch.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_REACH_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_REACH_H

#include "ChunkRunner.h"

namespace regfix {

/// Follows the accesses of builds through the values of one launch. It throws
/// where they lead to memory that a replay must not touch, or cannot save.
class Reach {
public:
  /// \p HasHeap if any of the program's kernels may allocate memory.
  Reach(std::vector<Region> Allocated, const LoadedBuild &Program,
        const PlannedKernel &Kernel, bool HasHeap, ChunkRunner &Runner);

  void add(const LoadedBuild &Build, const Arguments &Values);

  /// By address: the allocations, and the variables that the kernel names.
  std::vector<Region> Regions;
  /// Where those begin that may be written.
  std::set<CUdeviceptr> Written;
  /// The pointers that were met, with the format of their values or null.
  std::map<CUdeviceptr, const NarrowFormat *> Pointers;

  bool isNamed(const Region &R) const { return Named.count(R.Begin); }

private:
  /// An index of Regions, and a pointer into it; 0 for any.
  using Place = std::pair<size_t, CUdeviceptr>;
  using Places = std::set<Place>;

  void follow(const MemoryAccess &Access, const LoadedBuild &Build,
              const Arguments &Values);
  Places inArgument(const std::vector<char> &Value, long Offset,
                    const MemoryAccess &Access, bool IsPointer) const;
  Places load(const Places &From, long Offset, const MemoryAccess &Access,
              bool IsPointer);
  const std::vector<uint64_t> &wordsIn(const std::set<size_t> &Some);
  void resolve(uint64_t Word, const MemoryAccess &Access, bool IsPointer,
               Places &To) const;
  void readMappings();

  const LoadedBuild &Program;
  const PlannedKernel &Kernel;
  bool HasHeap;
  ChunkRunner &Runner;
  std::set<CUdeviceptr> Named;
  /// The address space of the process, and the part that is the host's and that
  /// the GPU can use as it is.
  std::vector<AddressRange> Mapped, Pageable;
  std::map<std::set<size_t>, std::vector<uint64_t>> Searched;
  std::set<MemoryAccess> Followed;
};

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_REACH_H
