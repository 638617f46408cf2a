//===- CrossFileProof.h - Soundness beyond one parse ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A fix is proved in one parse. This checks that the other files agree with it.

#ifndef REGFIX_PROJECT_CROSSFILEPROOF_H
#define REGFIX_PROJECT_CROSSFILEPROOF_H

#include "regfix/Project/Project.h"

namespace regfix {

/// Holds the fixes of one round against all that one parse cannot see. Each
/// answer is why not; it is empty if nothing speaks against them. Thread-safe.
class CrossFileProof {
public:
  CrossFileProof(Project &Files, const Patch &Sources)
      : Files(Files), Sources(Sources) {}

  /// It edits a file that is generated or not the project's, or another
  /// configuration of \p Origin runs that code but did not prove the edit.
  std::string refusalByOwnFile(const Fix &Change, Unit &Origin);

  /// Another file uses a symbol of which the proof had to see every use, or
  /// reads an edited header and does not agree. Or nvcc reads one of them
  /// differently from Clang.
  std::string refusalByOtherFiles(const Fix &Change, Unit &Origin);

  /// With \p Changes, \p U no longer parses, means something else, or defines a
  /// symbol that another file has, or gets by the edits \p Elsewhere.
  Note refusalOfResult(ArrayRef<const Fix *> Changes, const Edits &Elsewhere,
                       Unit &U);

  /// Whether \p Changes may alter the code of \p U. They cannot if they all lie
  /// in functions that it never runs.
  bool reaches(const Edits &Changes, Unit &U);

  /// As Budget::NeedResidentGrids.
  std::set<std::string> kernelsNeedingResidentGrids(Unit &U);

  /// Whether an answer so far rests on the text of \p U.
  bool hasConsulted(const Unit &U);

private:
  /// What is asked of a unit again and again.
  struct Parses {
    std::once_flag Loaded, Compared;
    Views All;
    std::string Problem, Dispute;
    std::vector<Assertion> Failed;
  };
  Parses &parsesOf(Unit &U);
  std::string disputeWithNvcc(Unit &U, const Fix &Change, bool IsOrigin);
  std::string refusalBy(Unit &Other, const Fix &Change, Unit &Origin);
  /// Whether \p U may find the symbol \p Name by a string.
  bool mayLookUp(const Unit &U, StringRef Name);
  /// A use in \p Other of one of \p Closed that \p Prover has not allowed for.
  std::string unprovedUseIn(Unit &Other, const Fix &Change,
                            const std::set<ClosedSymbol> &Closed, Unit &Prover);
  /// Why \p U, which parses as \p After with \p Changes, no longer links to
  /// another file as it did.
  std::string clashAtLink(Unit &U, const Views &After, const Edits &Changes);

  Project &Files;
  const Patch &Sources;
  std::once_flag SearchedForLookups;
  bool HasLookups = false;
  std::mutex Lock;
  std::map<const Unit *, Parses> Known;
};

/// Why \p Change must not touch one of its files, such as a generated one;
/// empty if it may.
std::string whyUneditable(const Fix &Change, const Unit &Origin,
                          const Project &Files, const Patch &Sources);

/// Adds to \p Change what it assumes of the files that no run can see.
void stateAssumptions(Fix &Change, const Unit &Origin, const Project &Files);

} // namespace regfix

#endif // REGFIX_PROJECT_CROSSFILEPROOF_H
