//===- Context.h - Decides at which launches to sample --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This decides which launches of one CUDA context are sampled for a replay.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_CONTEXT_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_CONTEXT_H

#include "Sample.h"

#include <array>
#include <functional>

namespace regfix {

/// The kernels of one CUDA context. Not thread-safe.
class Context {
public:
  explicit Context(ReplayState State) : State(std::move(State)) {}

  /// Counts \p Launched, and returns its kernel if it is to be replayed now.
  ReplayedKernel *due(const Launch &Launched, const char *Symbol);

  /// Replays the launch for which due() has returned \p Kernel. \p Regions is
  /// asked once the context is idle.
  void sample(ReplayedKernel &Kernel, const Launch &Launched,
              const std::function<std::vector<Region>()> &Regions);

  /// Has the driver launch the control of \p Kernel in the program's stead.
  /// Call the result once it has.
  std::function<void()> substitute(ReplayedKernel &Kernel,
                                   const Launch &Launched);

  /// Says, once for each reason, why a launch of \p Kernel was left alone.
  void skip(const ReplayedKernel &Kernel, const std::string &Why);

  /// The handles of an unloaded module may come to mean other kernels.
  void forgetKernels() { Kernels.clear(); }

private:
  struct Schedule : ReplayedKernel {
    bool IsLoaded = false, IsUnwanted = false, HasUntried = true;
    unsigned Samples = 0, Skips = 0;
    unsigned long NextSample = 1;
    /// The blocks and dynamic shared memory that were replayed.
    std::set<std::array<unsigned, 4>> Shapes;
  };

  void load(Schedule &Kernel, const Launch &Launched);

  void readProbes(const ReplayedKernel &Kernel, CUstream Stream);

  ReplayState State;
  std::map<CUfunction, Schedule> Kernels;
  std::set<std::string> Said;
  /// What the probes of each module had reported when last read.
  std::map<CUdeviceptr, std::vector<uint64_t>> Reported;
};

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_CONTEXT_H
