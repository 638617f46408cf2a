//===- TrialJudge.h - What a set of fixes does to its kernels -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_SELECT_TRIALJUDGE_H
#define REGFIX_LIB_SELECT_TRIALJUDGE_H

#include "regfix/Select/Search.h"
#include <map>

namespace regfix {

/// Goals that are linked by the kernels they reach.
struct Cluster {
  std::vector<const Goal *> Goals;
  KernelIds Kernels;
};

/// Only the figures of the kernels that are asked for need be right.
using Rebuild =
    std::function<Expected<Kernels>(const Edits &, const KernelIds &)>;

/// The arguments of one Rebuild.
struct BuildRequest {
  Edits Changes;
  KernelIds Wanted;

  void add(const BuildRequest &Other) {
    llvm::append_range(Changes, Other.Changes);
    Wanted.insert(Other.Wanted.begin(), Other.Wanted.end());
  }
};

struct Trial {
  /// For each goal, its alternative or null.
  Candidates Picks;
  Objective Left;
  uint64_t Instructions = 0;
  /// The picks whose objects stayed in a frame.
  std::set<const Candidate *> Ineffective;
  /// The picks that a kernel which got worse runs.
  std::set<const Candidate *> Suspects;
  /// Empty if no kernel got worse.
  std::string Flaw;
  /// The flaw may go with further fixes.
  bool IsPassing = false;
  /// It was not built, for want of time or of rebuilds.
  bool IsOverLimit = false;
};

/// \p Picks without the nulls.
Candidates present(Candidates Picks);

/// Holds sets of one cluster's fixes against the budget. A kernel is built only
/// once with each set of the fixes that reach it.
class TrialJudge {
public:
  /// Without \p TrustsParts, each trial is a build of the whole file.
  TrialJudge(const Cluster &Group, const Kernels &Before, const Budget &Limits,
             Rebuild Build, bool TrustsParts);

  /// \p MayBuild is asked before each build.
  Trial evaluate(const Candidates &Picks, llvm::function_ref<bool()> MayBuild);
  bool wins(const Trial &T) const {
    return T.Flaw.empty() && T.Left < Start.Left;
  }

  /// A judge that knows what this one does, and builds with \p Other.
  TrialJudge with(Rebuild Other) const {
    TrialJudge Copy = *this;
    Copy.Build = std::move(Other);
    return Copy;
  }

  const Cluster &Group;
  const Kernels &Before;
  Trial Start;
  /// So far, in builds of the whole file.
  double Spent = 0;

private:
  Candidates reaching(const Kernel &K, const Candidates &Picks) const;
  std::string keyOf(const Kernel &K, const Candidates &Picks) const;
  void assess(const Kernels &After, Trial &T) const;

  const Budget &Limits;
  Rebuild Build;
  bool TrustsParts;
  /// The cluster's part of Before.
  Kernels Own;
  std::map<std::string, Kernel> Built;
  /// By their edits, why builds failed.
  std::map<std::string, std::string> Failures;
};

/// \p Limit is in builds of the whole file.
SearchResult searchCluster(TrialJudge &Judge, double Limit,
                           const TimeLeft &HasTime);

} // namespace regfix

#endif // REGFIX_LIB_SELECT_TRIALJUDGE_H
