//===- Search.h - Finds the set of fixes that wins ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_SELECT_SEARCH_H
#define REGFIX_SELECT_SEARCH_H

#include "regfix/Select/Budget.h"
#include "regfix/Select/Goals.h"
#include <functional>

namespace regfix {

/// Rebuilds for one file in one round, beyond which the best set so far wins.
/// A file with much code, which is slow to build, gets fewer.
unsigned trialLimit(const Kernels &All);

struct SearchResult {
  Candidates Chosen;
  /// Why a candidate that was tried lost.
  std::map<const Candidate *, std::string> Losses;
  /// Names the clusters in which nothing won.
  std::set<std::string> Exhausted;
  bool HitLimit = false;
};

using Rebuild = std::function<Expected<Kernels>(const Edits &)>;

/// Goals that are linked by the kernels they reach.
struct Cluster {
  std::vector<const Goal *> Goals;
  KernelIds Kernels;
};

SearchResult searchCluster(const Cluster &Group, const Kernels &Before,
                           const Budget &Limits, Rebuild Build);

/// Goals that share no kernel are searched side by side, so that one rebuild
/// serves a trial of each. Clusters that \p Exhausted names are not tried
/// again.
SearchResult search(ArrayRef<Goal> Goals, const Kernels &Before,
                    const Budget &Limits,
                    const std::set<std::string> &Exhausted,
                    const Rebuild &Build);

/// The first alternative of each goal that conflicts with none before it.
Candidates firstChoices(ArrayRef<Goal> Goals);

} // namespace regfix

#endif // REGFIX_SELECT_SEARCH_H
