//===- Search.h - Finds the set of fixes that wins ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The search proposes sets of fixes to a judge in rounds, and keeps the best.

#ifndef REGFIX_SELECT_SEARCH_H
#define REGFIX_SELECT_SEARCH_H

#include "regfix/Select/Objective.h"
#include <limits>
#include <map>

namespace regfix {

struct SearchResult {
  Candidates Chosen;
  /// Why a candidate that was tried lost.
  std::map<const Candidate *, std::string> Losses;
  bool HitLimit = false;
};

using TimeLeft = std::function<bool()>;

/// The search for one cluster. What it asks next follows from its answers
/// alone, so it keeps no other state between rounds.
struct Search {
  Cluster Group;
  const Objective &Aim;
  /// For Trial::Unit.
  size_t Unit = 0;
  /// What its trials may cost together. \c HasTime, if given, counts instead.
  double Limit = std::numeric_limits<double>::infinity();
  TimeLeft HasTime;
  /// The fixes to try first, by identity, such as another judge's choice.
  std::set<std::string> Seed;
  /// If given, each trial is about these kernels. Otherwise a kernel is taken
  /// to depend only on the fixes that reach it, which saves most of the work.
  std::optional<KernelIds> AllKernels;

  /// In the order in which they were asked.
  std::vector<EvaluatedTrial> Answers;
  SearchResult Result;
};

/// Brings each of \p Searches to its result. In each round, \p By gets one
/// batch with the next trials of all. \p Settled is passed on as in Batch.
Error runSearches(ArrayRef<Search *> Searches, Judge &By,
                  const Edits &Settled = {});

/// For each kernel, the best trial that \p Known has an answer for, and whose
/// fixes its goals still offer.
SearchResult bestOfAnswers(const Search &Known);

/// The first alternative of each goal that conflicts with none before it.
Candidates firstChoices(ArrayRef<Goal> Goals);

} // namespace regfix

#endif // REGFIX_SELECT_SEARCH_H
