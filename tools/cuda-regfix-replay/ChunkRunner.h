//===- ChunkRunner.h - Runs the library's kernels over memory -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This launches the kernels of Kernels.cu.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_CHUNKRUNNER_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_CHUNKRUNNER_H

#include "Chunk.h"
#include "Driver.h"
#include "Modules.h"

#include <algorithm>

namespace regfix {

/// Appends the chunks of these bytes to \p To, each otherwise like \p Model.
inline void addChunks(CUdeviceptr Begin, size_t Bytes, Chunk Model,
                      std::vector<Chunk> &To) {
  for (size_t Offset = 0; Offset < Bytes; Offset += Chunk::MaxBytes) {
    Model.Address[Live] = Begin + Offset;
    Model.Bytes = std::min<size_t>(Chunk::MaxBytes, Bytes - Offset);
    To.push_back(Model);
  }
}

class ChunkRunner {
public:
  ChunkRunner(Modules &Code, CUstream Stream) : Stream(Stream), Code(Code) {}

  /// Launches \p Kernel with a block for each of \p Some.
  template <typename... Types>
  void run(const char *Kernel, const std::vector<Chunk> &Some, Types... More) {
    if (Some.empty())
      return;
    Chunk *All = Table.upload(Some, Stream);
    void *Parameters[] = {&All, &More...};
    check(cuLaunchKernel(Code.helper(Kernel), Some.size(), 1, 1, Chunk::Threads,
                         1, 1, 0, Stream, Parameters, nullptr));
  }

  /// The same for a kernel that gives a result for each.
  template <typename Result, typename... Types>
  std::vector<Result> collect(const char *Kernel,
                              const std::vector<Chunk> &Some, Types... More) {
    if (Some.empty())
      return {};
    Results.reserve(Some.size() * sizeof(Result));
    run(Kernel, Some, Results.Address, More...);
    return Results.download<Result>(Some.size(), Stream);
  }

  const CUstream Stream;

private:
  Modules &Code;
  DeviceBuffer Table, Results;
};

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_CHUNKRUNNER_H
