//===- Search.h - Which set of fixes wins in one file ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_SELECT_SEARCH_H
#define REGFIX_SELECT_SEARCH_H

#include "regfix/Select/Budget.h"
#include "regfix/Select/RebuildableFile.h"
#include <map>

namespace regfix {

/// How much the trials for one file may build in one round, in builds of the
/// whole file. A file with much code, which is slow to build, gets less.
unsigned trialLimit(const Kernels &All);

struct SearchResult {
  Candidates Chosen;
  /// Why a candidate that was tried lost.
  std::map<const Candidate *, std::string> Losses;
  /// Names the clusters in which nothing won.
  std::set<std::string> Exhausted;
  bool HitLimit = false;
};

/// If given, it takes the place of trialLimit().
using TimeLeft = std::function<bool()>;

/// Goals that share no kernel are searched side by side, so that one rebuild
/// serves a trial of each. Clusters that \p Exhausted names are not tried
/// again. What it chooses has won in a build of the whole file.
SearchResult search(ArrayRef<Goal> Goals, const Kernels &Before,
                    RebuildableFile &File,
                    const std::set<std::string> &Exhausted,
                    const TimeLeft &HasTime);

/// The first alternative of each goal that conflicts with none before it.
Candidates firstChoices(ArrayRef<Goal> Goals);

} // namespace regfix

#endif // REGFIX_SELECT_SEARCH_H
