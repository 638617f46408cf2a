//===- Outcome.h - What became of a finding -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An outcome says whether a finding was fixed, and why or why not.

#ifndef REGFIX_EVALUATE_OUTCOME_H
#define REGFIX_EVALUATE_OUTCOME_H

#include "regfix/Core/Kernel.h"
#include "regfix/Evaluate/KernelRun.h"

namespace regfix {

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
  std::string BaseName;
  /// As Kernel::underOwnName().
  Figures OwnBefore, OwnAfter;
  /// Whether \c After is that of a fast kernel.
  bool HasFastKernel = false;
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
  /// As Fix::kind() and Fix::Guards.
  std::string Kind;
  std::set<std::string> Guards;
  /// What that fix takes on trust.
  std::set<std::string> Assumptions;
  /// The gaps in its proof.
  std::set<std::string> ProofGaps;
  std::vector<Comparison> Rebuilt;
  /// What that fix did on the program's launches.
  std::vector<KernelRun> Launched;
  /// Why each other alternative was not taken.
  Strings Rejections;
  bool IsError = false;

  void setFixed(const Fix &Made) {
    Result = Verdict::Fixed;
    Remedy = Made.Description;
    Changes = Made.edits();
    Kind = Made.kind();
    Guards = Made.Guards;
    Assumptions = Made.Assumptions;
    ProofGaps = Made.ProofGaps;
  }
};

} // namespace regfix

#endif // REGFIX_EVALUATE_OUTCOME_H
