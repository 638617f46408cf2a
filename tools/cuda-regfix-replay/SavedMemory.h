//===- SavedMemory.h - Device memory as a launch found it -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This saves device memory before a replay, compares it, and restores it.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_SAVEDMEMORY_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_SAVEDMEMORY_H

#include "Answer.h"
#include "Reach.h"

namespace regfix {

/// It keeps a copy of what the launch may write and of the memory around that,
/// as far as there is room, and a hash of the rest.
///
/// Each build has a module of its own, so its variables lie elsewhere than the
/// program's. The methods here take the build whose variables are meant.
class SavedMemory {
public:
  /// \p Likely has the addresses of chunks to copy before others; expect() adds
  /// those that it missed. \p Reserved bytes of the GPU's memory stay free.
  SavedMemory(const Reach &Found, std::set<CUdeviceptr> &Likely,
              size_t Reserved, ChunkRunner &Runner);

  /// Takes what \p Reference has left as the result to expect. Throws if that
  /// cannot be undone, or may be another's doing.
  void expect(const LoadedBuild &Reference);

  struct Comparison {
    /// One for each part in which the build has left something else.
    std::vector<Record> Differences;
    /// The parts with changes where the reference made none, and those of them
    /// where another writer could have made them.
    std::set<uint32_t> Strayed, InDoubt;
  };
  /// From now on, what is in doubt is put back as the kernel's own writes are.
  Comparison compare(const LoadedBuild &Build);

  /// Whether memory that others may write stays as it is for \p Seconds.
  bool isQuiet(double Seconds);

  /// Undoes the launches so far, for one of \p Build.
  void rewind(const LoadedBuild &Build);
  /// Leaves the program's memory as the copy \p Which has it. Returns false if
  /// anything else has changed.
  bool finish(Copy Which);

private:
  /// The values of one format in an allocation or a variable.
  struct Part {
    Region Whole;
    const NarrowFormat *Format = nullptr;
    bool IsWritten = false, IsNamed = false;
  };

  std::vector<Chunk> split(const Reach &Found);
  void choose(const std::vector<Chunk> &All, const Reach &Found, size_t Room);
  std::vector<Chunk> chunksOf(const LoadedBuild &Build, bool OnlyChanged) const;
  std::vector<uint64_t> hashes(const std::vector<Chunk> &Some);
  Record describe(size_t First, size_t End, const std::vector<Chunk> &All,
                  const std::vector<ChunkDifference> &Found) const;

  std::set<CUdeviceptr> &Likely;
  ChunkRunner &Runner;
  std::vector<Part> Parts;
  std::vector<Chunk> Copied, Hashed;
  std::vector<uint64_t> Hashes;
  /// Indices of Copied: the variables, and what some launch has changed.
  std::set<size_t> Changed;
  DeviceBuffer Saved, Result;
};

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_SAVEDMEMORY_H
