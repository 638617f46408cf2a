//===- TrialBuilder.h - Builds one file's trials ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_SELECT_TRIALBUILDER_H
#define REGFIX_LIB_SELECT_TRIALBUILDER_H

#include "TrialJudge.h"

namespace regfix {

/// Builds as little of a file as a trial needs. What a spare core does ahead
/// only fills the cache, so the search is the same on every machine.
class TrialBuilder {
public:
  TrialBuilder(const Kernels &Before, RebuildableFile &File, bool IsFirstRound)
      : Before(Before), File(File), IsLikelyToWin(IsFirstRound) {}

  /// \p Next is what would follow if \p Now lost.
  Expected<Kernels> build(const BuildRequest &Now, const BuildRequest &Next);
  Expected<Kernels> build(const BuildRequest &Now);

private:
  /// The edits of \p Request, and those that stop the other kernels.
  Edits sliced(const BuildRequest &Request) const;

  const Kernels &Before;
  RebuildableFile &File;
  /// Most first trials do, and most others do not.
  bool IsLikelyToWin;
  /// The builds of the whole file, by their edits.
  std::map<std::string, Kernels> Whole;
  std::string BuiltAhead;
};

} // namespace regfix

#endif // REGFIX_LIB_SELECT_TRIALBUILDER_H
