//===- Sample.h - Replays one launch --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This replays one launch with each planned build, and compares and times them.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAY_SAMPLE_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAY_SAMPLE_H

#include "KernelClock.h"
#include "SavedMemory.h"

namespace regfix {

/// Replays may take a share of the program's own time, and some seconds more.
class Allowance {
public:
  explicit Allowance(const PlanFile &Wanted)
      : Share(Wanted.Percent / 100.0), Extra(Wanted.Seconds) {}

  /// What is left, if the program is about to work for \p Ahead seconds.
  double left(double Ahead) const;
  double extra() const { return Extra; }

  void beginSample() { SampleStart = now(); }
  void endSample();

private:
  double Share, Extra, Start = now(), Spent = 0, SampleStart = 0;
};

/// One of the program's kernels, in one context.
struct ReplayedKernel {
  struct Candidate {
    LoadedBuild Build;
    unsigned Samples = 0;
    /// It cannot be launched, or is too slow to be worth more time.
    bool IsDropped = false;
  };

  std::string Name;
  const PlannedKernel *Planned = nullptr;
  LoadedBuild Program;
  /// The first is the control.
  std::vector<Candidate> Builds;
  unsigned long Launches = 0;
  /// Of the last reference run.
  double Seconds = 0;
};

/// What the samples of one context share.
struct ReplayState {
  const PlanFile &Wanted;
  const Answer &Out;
  KernelClock &Clock;
  Allowance &Time;
  Modules Code;
  CUstream Stream = nullptr;
};

/// Runs the builds of \p Kernel in place of \p Launched, and leaves
/// \p Allocated as it was. The context must be idle. Returns whether every
/// build has had its turn by now.
bool replay(ReplayedKernel &Kernel, const Launch &Launched,
            const std::vector<Region> &Allocated, ReplayState &State);

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAY_SAMPLE_H
