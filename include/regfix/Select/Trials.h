//===- Trials.h - Chooses fixes by the program's launches -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_SELECT_TRIALS_H
#define REGFIX_SELECT_TRIALS_H

#include "regfix/Select/Goals.h"

namespace regfix {

/// What is worth replaying, the most promising first. \p Winners are those of
/// \p Goals that the compiler's figures favour.
std::vector<ReplayTrial> proposeTrials(ArrayRef<Goal> Goals,
                                       const Candidates &Winners,
                                       ArrayRef<Goal> Tunings,
                                       const Kernels &Measured);

/// Trials that share no kernel go into one build. Those that do not fit into
/// the builds allowed for one file get a Problem.
std::vector<std::vector<ReplayTrial *>>
packTrials(llvm::MutableArrayRef<ReplayTrial> Trials);

/// Why a kernel must not be left as \p Result has it; empty if it may.
std::string flawOf(const Replayed &Result, unsigned Allowed);

/// Of \p Trials, which are made of \p Offered, the fastest for each kernel.
/// \p Losses gets the reason for each fix that is left out.
Candidates chooseByTime(ArrayRef<ReplayTrial> Trials, const Candidates &Offered,
                        unsigned Allowed,
                        std::map<const Candidate *, std::string> &Losses);

} // namespace regfix

#endif // REGFIX_SELECT_TRIALS_H
