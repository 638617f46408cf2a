//===- Report.h - The outcome of a run ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_CORE_REPORT_H
#define REGFIX_CORE_REPORT_H

#include "regfix/Core/Kernel.h"
#include "regfix/Core/Replayed.h"
#include "regfix/Sources/Patch.h"

namespace regfix {

/// What the parser and the compiler say of one file.
struct FileAnalysis {
  /// With the names of their slots.
  Kernels Measured;
  std::vector<Finding> Findings;
  std::vector<Note> Remarks;
};

/// What became of a finding. Of two files that share one, the later verdict
/// in this list stands.
enum class Verdict : uint8_t {
  /// Measured, and it costs nothing, or another fix took the cost away.
  NoEffect,
  /// No sound fix, or only one that the rebuild rejected.
  NotFixed,
  /// Its fix needs --allow.
  NotAllowed,
  Fixed,
};

/// One kernel without and with the fixes of a round.
struct Comparison {
  std::string Kernel, Arch;
  Figures Before, After;
  /// Before any fix of the run, where that is known.
  std::optional<Figures> Original;
};

/// A finding with its verdict. Locations refer to the files as they were read.
struct Outcome {
  Finding Found;
  Verdict Result = Verdict::NoEffect;
  /// The description of the fix that was chosen.
  std::string Remedy;
  /// Its edits, if they apply to the files as they were read. A fix that
  /// builds on another is only in Report::Changes.
  Edits Changes;
  /// What that fix takes on trust.
  std::set<std::string> Assumptions;
  /// The gaps in its proof.
  std::set<std::string> ProofGaps;
  std::vector<Comparison> Rebuilt;
  /// What that fix did on the program's launches.
  std::vector<Replayed> Launched;
  /// Why each other alternative was not taken.
  Strings Rejections;
  bool IsError = false;
};

struct KernelOutcome {

  Kernel Measured;
  /// With all fixes, if any touched the file.
  std::optional<Figures> After;
  /// From CUB, Thrust or another library.
  bool IsLibrary = false;
};

/// One part of a project, with what a run that merges the parts needs of it.
struct Shard {
  /// From 1 to Count.
  unsigned Index = 0, Count = 0;
  /// As Cache::exportUsed() gives them.
  std::string Results;
};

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
  bool Measured = false;
  bool TriedFixes = true;
  bool Written = false;
};

} // namespace regfix

#endif // REGFIX_CORE_REPORT_H
