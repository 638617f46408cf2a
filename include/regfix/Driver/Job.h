//===- Job.h - One run of the program -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A job is all that the command line asks for, and runJob() carries it out.

#ifndef REGFIX_DRIVER_JOB_H
#define REGFIX_DRIVER_JOB_H

#include "regfix/Project/Checkout.h"
#include "regfix/Replay/Replayer.h"
#include "regfix/Report/Baseline.h"
#include "regfix/Report/Results.h"
#include "regfix/Select/ProjectSelection.h"
#include "regfix/Timing/Workload.h"

namespace regfix {

struct Job {
  RunMode mode() const { return Building.Mode; }

  /// None for every CUDA file of the database.
  Strings Files;
  bool SkipsUnlisted = false;
  /// The files are built ones, and no database is needed.
  bool ReadsBuiltFiles = false;
  /// As in BinaryOptions.
  bool ScansData = false;
  /// A commit: only the files that the changes since then can reach.
  std::string Since;
  /// A diff file or a range of commits, to judge in place of all else.
  std::string Verify;
  /// How those two get the commands of other sources.
  CheckoutOptions Configuring;
  /// Only this part of the files.
  std::optional<Shard> Part;
  /// The results of all parts, which spare this run their parses and builds.
  std::vector<Shard> Merged;
  /// When it is up, the run ends with what it has confirmed.
  std::optional<std::chrono::steady_clock::duration> TimeBudget;

  ProjectOptions Building;
  unsigned Allowed = AllowNothing;
  bool AcceptsNoWorse = false;
  /// For the modes that need a GPU.
  ReplayOptions Replay;
  /// The user's own test or benchmark.
  std::optional<WorkloadOptions> Run;

  bool WritesFixes = false, PrintsPatch = false, ShowsLibraryKernels = false;
  /// Paths; empty where they are not wanted.
  std::string BaselineFile, CompareWith, ExportFixes, Chart;
  bool UpdatesBaseline = false;
  /// What a gate holds, and whether --gate has said so: only then is a
  /// comparison with a report one.
  Gate Limits = {StackFigures};
  bool HasOwnGate = false;

  ProgressSink Progress;
  /// Told of each step of --isolate.
  std::function<void(StringRef)> OnStep;
};

/// Does all of \p Wanted but the printing.
Expected<Results> runJob(const Job &Wanted, const Database &Commands,
                         Configuration &Config, Snapshot &Sources);

} // namespace regfix

#endif // REGFIX_DRIVER_JOB_H
