//===- SavedMemory.h - Device memory as a launch found it -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This saves device memory before a replay, compares it, and restores it.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_SAVEDMEMORY_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_SAVEDMEMORY_H

#include "Answer.h"
#include "Chunk.h"
#include "Driver.h"
#include "Modules.h"

namespace regfix {

/// Each build has a module of its own, so its variables lie elsewhere than the
/// program's. The methods here take the build whose variables are meant.
class SavedMemory {
public:
  /// Saves \p Allocated and the variables of \p Program. Throws if \p Values
  /// lead to memory that is off limits.
  SavedMemory(const std::vector<Region> &Allocated, const LoadedBuild &Program,
              const Arguments &Values, Modules &Code, CUstream Stream);

  /// Takes what \p Reference has left as the result to expect.
  void expect(const LoadedBuild &Reference);
  /// A record for each region in which \p Build has left something else.
  std::vector<Record> compare(const LoadedBuild &Build);

  void restore(const LoadedBuild &Build);
  /// The same for the chunks that some compared launch has written.
  void restoreWritten(const LoadedBuild &Build);

private:
  void addChunks(const Region &R);
  void requireWithinLimits(const std::vector<Region> &Allocated,
                           const Arguments &Values);
  std::vector<Chunk> chunksOf(const LoadedBuild &Build) const;
  void launch(const char *Kernel, const std::vector<Chunk> &Some,
              std::vector<void *> Parameters);
  void copy(const std::vector<Chunk> &Some, int From, int To);
  std::vector<ChunkDifference> differences(const std::vector<Chunk> &All);

  Modules &Code;
  CUstream Stream;
  /// The allocations, and from FirstVariable on the kernel's variables.
  std::vector<Region> Regions;
  size_t FirstVariable = 0;
  std::vector<Chunk> Chunks;
  std::set<size_t> Written;
  DeviceBuffer Table, Results, Saved, Result;
};

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_SAVEDMEMORY_H
