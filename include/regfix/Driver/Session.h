//===- Session.h - The order of the stages --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_DRIVER_SESSION_H
#define REGFIX_DRIVER_SESSION_H

#include "regfix/Core/Progress.h"
#include "regfix/Project/Project.h"
#include "regfix/Project/Revision.h"
#include "regfix/Replay/Replayer.h"
#include "regfix/Select/ProjectSelection.h"

namespace regfix {

struct SessionOptions {
  ProjectOptions Building;
  SelectionOptions Selecting;
  /// Do not look for the fixes that other fixes make possible.
  bool SingleRound = false;
  bool ShowLibraryKernels = false;
  /// The user's own test or benchmark.
  Reviewer Workload;
  /// With Building.Timed it judges the fixes, and with Building.Probed it looks
  /// for a fault in their stead.
  std::optional<ReplayOptions> Replay;
  /// Told of each step of that search.
  std::function<void(StringRef)> OnStep;
  ProgressSink Progress;
  /// Only the files that the changes since then can reach.
  std::optional<Revision> Since;
  /// Only this part of the files.
  std::optional<Shard> Part;
  /// The results of all parts, which spare this run their parses and builds.
  std::vector<Shard> Merged;
  /// When it is up, the run ends with what it has confirmed.
  std::optional<std::chrono::steady_clock::duration> TimeBudget;
};

/// Does the whole job for \p Files, or for every CUDA file of \p Commands if
/// there are none. It writes no file of the user's.
Expected<Report> runSession(const Database &Commands,
                            ArrayRef<std::string> Files, Configuration &Config,
                            const SessionOptions &Options, Snapshot &Sources);

/// The kernels at SessionOptions::Since of those files in \p Now that have a
/// frame or spills, built with today's commands.
Expected<Report> measureRevision(const Database &Commands, const Report &Now,
                                 Configuration &Config,
                                 const SessionOptions &Options,
                                 Snapshot &Sources);

} // namespace regfix

#endif // REGFIX_DRIVER_SESSION_H
