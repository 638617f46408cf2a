//===- Clusters.h - Searches a file by nvcc's figures ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This searches all goals of one file, with the compiler as the judge.

#ifndef REGFIX_LIB_SELECT_CLUSTERS_H
#define REGFIX_LIB_SELECT_CLUSTERS_H

#include "regfix/Select/RebuildableFile.h"
#include "regfix/Select/Search.h"

namespace regfix {

/// How much the trials for one cluster may build in one round, in builds of the
/// whole file. A file with much code, which is slow to build, gets less.
unsigned trialLimit(const Kernels &All);

/// Goals that share no kernel are searched side by side, so that one rebuild
/// serves a trial of each. What is chosen has won in a build of the whole file.
/// Clusters that \p Exhausted names are not tried again, and those in which
/// nothing wins are added to \p NewlyExhausted.
SearchResult searchByFigures(ArrayRef<Goal> Goals, const Kernels &Before,
                             RebuildableFile &File, const TimeLeft &HasTime,
                             const std::set<std::string> &Exhausted,
                             std::set<std::string> &NewlyExhausted);

} // namespace regfix

#endif // REGFIX_LIB_SELECT_CLUSTERS_H
