//===- Workload.h - Tries fixes on the user's own command -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// --run judges a patch by the user's own command, with the patch put on disk.

#ifndef REGFIX_TIMING_WORKLOAD_H
#define REGFIX_TIMING_WORKLOAD_H

#include "regfix/Evaluate/Judge.h"
#include "regfix/Sources/Patch.h"
#include "regfix/Timing/Timers.h"

namespace regfix {

struct WorkloadOptions {
  /// For `sh -c`, in the current folder. It builds, and then runs.
  std::string Command;
  /// Timed runs of each version: at least 3, or 0 to time nothing.
  unsigned Repeats = 5;
  /// Auto takes the first of nsys, ncu and wall time that works.
  Timer Clock = Timer::Auto;
  /// For one run of the command; 0 for any.
  unsigned TimeoutSeconds = 600;
  /// Told of each block of runs, and whether it has the fixes.
  std::function<void(bool Patched)> Progress;
};

/// Not thread-safe: it changes the user's files while it works.
class Workload : public Judge {
public:
  /// Trials edit what \p Sources has when they are evaluated.
  Workload(WorkloadOptions Options, const Patch &Sources)
      : Options(std::move(Options)), Sources(Sources) {}

  /// Runs the command with and without each trial. A run names its kernel as a
  /// profiler does, without parameters, and has no name under wall time. It is
  /// an error if the command fails on the original files. They end as they
  /// began.
  Expected<std::vector<Evaluation>> evaluate(const Batch &Asked) override;

  /// Runs the command once, with \p Changes on disk. Returns why it fails, if
  /// it does.
  Expected<std::string> failureWith(const Patch &Changes);

  /// What the runs with \p Accepted showed, as lines for the report.
  Strings timings(const Patch &Accepted) const;

private:
  struct Measurement {
    std::string Failure;
    Series Original, Patched;
  };

  Expected<const Measurement *> measure(const Patch &Changes);
  Error start();
  Error chooseTimer();
  Error runOriginal(unsigned TimedRuns, Measurement &Result);
  Error runPatched(const Patch &Changes, unsigned TimedRuns,
                   Measurement &Result);
  Error interleave(const Patch &Changes, Measurement &Result);

  WorkloadOptions Options;
  const Patch &Sources;
  bool Started = false;
  /// Whether the last run was on the original files.
  bool OriginalIsBuilt = false;
  /// Why each installed profiler was passed over.
  Strings Fallbacks;
  /// By the content of the patch.
  std::map<std::string, Measurement> Measurements;
};

} // namespace regfix

#endif // REGFIX_TIMING_WORKLOAD_H
