//===- SearchPass.h - One pass over the steps of a search -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This stands between the steps of a search and the answers of its judge.

#ifndef REGFIX_LIB_SELECT_SEARCHPASS_H
#define REGFIX_LIB_SELECT_SEARCHPASS_H

#include "regfix/Select/Search.h"

namespace regfix {

/// Answers the steps of a search from what the judge has said so far, and notes
/// what it has yet to be asked. Each round takes the steps anew in a fresh
/// pass.
class SearchPass {
public:
  SearchPass(const Search &Of, const Judge &By);

  /// The set is untried if it is open, or if the limit does not allow it.
  Assessment assess(const Candidates &Picks);

  const Search &Of;
  /// What the trials of this pass have cost, and what they may.
  double Spent = 0, Allowance = 0;
  bool HitLimit = false;
  /// The trials without an answer, in the order in which the steps met them.
  std::vector<Trial> Open;

private:
  std::string keyOf(const KernelId &K, const Candidates &Picks) const;
  const Evaluation *answerTo(Trial Asked, const Candidates &Fixes);

  const Judge &By;
  bool IsBatched;
  /// By their edits and kernels. An open trial has no answer.
  std::map<std::string, const Evaluation *> Answers;
  /// By keyOf(), the part of an answer that is about one kernel.
  std::map<std::string, Evaluation> ByKernel;
  /// By their edits, why trials failed.
  std::map<std::string, std::string> Problems;
};

/// The result counts only if no trial of \p Pass is open afterwards.
SearchResult takeSteps(SearchPass &Pass);

/// The answers whose fixes are all still on offer. Each that does not win has a
/// flaw.
using AssessedTrials =
    std::vector<std::pair<Assessment, const EvaluatedTrial *>>;
AssessedTrials assessAnswers(const Search &Known);

/// Opens trials that add other fixes to the fastest set of each kernel.
void combineGains(SearchPass &Pass);

} // namespace regfix

#endif // REGFIX_LIB_SELECT_SEARCHPASS_H
