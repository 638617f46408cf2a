//===- Report.h - The outcome of a run ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A report holds all that a run has found and decided, ready to be printed.

#ifndef REGFIX_REPORT_REPORT_H
#define REGFIX_REPORT_REPORT_H

#include "regfix/Core/RunMode.h"
#include "regfix/Evaluate/Judge.h"
#include "regfix/Evaluate/Outcome.h"
#include "regfix/Sources/Patch.h"

namespace regfix {

struct KernelOutcome {

  Kernel Measured;
  /// With all fixes, if any touched the file.
  std::optional<Figures> After;
  /// From CUB, Thrust or another library.
  bool IsLibrary = false;
  /// As Kernel::Fallback, with all fixes.
  Figures FallbackAfter;
};

/// One part of a project, with what a run that merges the parts needs of it.
struct Shard {
  /// From 1 to Count.
  unsigned Index = 0, Count = 0;
  /// As Cache::exportUsed() gives them.
  std::string Results;
};

struct KernelTime {
  std::string Name;
  /// Empty for a kernel of another file or of a library.
  Location Where;
  uint64_t Launches = 0;
  double Seconds = 0, Share = 0;
  /// Why no launch of it was replayed, where one was wanted.
  std::string Unchecked;
  /// With the fixes that were chosen, if they change it.
  std::optional<KernelRun> Fixed;

  double secondsFixed() const {
    return Fixed && Fixed->Speed ? Seconds / Fixed->Speed->Median : Seconds;
  }
};

struct ReplayReport {
  std::string Device;
  /// Of the user's command.
  unsigned Runs = 0;
  /// By their share of the GPU's time.
  std::vector<KernelTime> Kernels;
  std::vector<EvaluatedTrial> Trials;
};

constexpr StringRef ChangedResultCheck = "regfix-changed-result";

struct Report {
  explicit Report(Snapshot &Files) : Changes(Files) {}

  std::vector<KernelOutcome> Kernels;
  /// In the order in which to show them: what costs most comes first.
  std::vector<Outcome> Outcomes;
  /// All accepted fixes.
  Patch Changes;
  /// The files on whose text the proofs of those fixes rest.
  std::set<std::string> Premises;
  /// The files that were asked for and analysed.
  std::set<std::string> Files;
  /// What was skipped or cut short; the job was done all the same.
  std::vector<Note> Remarks;
  /// Files that could not be done, and why.
  std::vector<Note> Failures;
  /// What the --run command showed.
  Strings Timings;
  std::optional<Shard> Part;
  std::optional<ReplayReport> Replay;
  /// The folder that was written for a GPU elsewhere, whose answer is needed.
  std::string Exported;
  /// What --isolate narrowed down, step by step.
  Strings Isolation;
  /// "13.0"; several are joined by commas.
  std::string Toolkit;
  unsigned Compilations = 0;
  RunMode Mode = RunMode::Unmeasured;
  bool Written = false;
};

} // namespace regfix

#endif // REGFIX_REPORT_REPORT_H
