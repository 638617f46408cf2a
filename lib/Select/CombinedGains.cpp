//===- CombinedGains.cpp - The later batches of a timed search ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Each trial costs a build and each batch a run of the program, so only fixes
// that have gained something are combined. Gains that are each too small to be
// kept may be enough together.

#include "SearchPass.h"

using namespace llvm;

namespace regfix {

/// The part of the time of its kernels that \p T saves.
static double savingOf(const EvaluatedTrial &T) {
  double Share = 0, Saved = 0;
  for (const KernelRun &R : T.Answer.Runs) {
    Share += R.Share;
    Saved += R.Speed ? R.Share * (1 - 1 / R.Speed->Median) : 0;
  }
  return Share == 0 ? 0 : Saved / Share;
}

/// Adds \p More to \p Picks, unless that adds nothing or the two clash.
static bool addTo(Candidates &Picks, const Candidates &More) {
  Candidates Joined = Picks;
  for (auto [Held, New] : zip(Joined, More)) {
    if (!New || New == Held)
      continue;
    if (Held || any_of(present(Picks), [&](const Candidate *Other) {
          return New->conflictsWith(*Other);
        }))
      return false;
    Held = New;
  }
  return std::exchange(Picks, Joined) != Joined;
}

void combineGains(SearchPass &Pass) {
  constexpr double LeastSaving = 0.02;
  constexpr unsigned MostAdditions = 5;
  Pass.Allowance = Pass.Of.Limit;
  AssessedTrials Tried = assessAnswers(Pass.Of);
  // More registers may gain nothing until another edit has a use for them.
  erase_if(Tried, [](const auto &Known) {
    const auto &[Found, T] = Known;
    return !Found.IsViable ||
           (savingOf(*T) < LeastSaving &&
            (T->Answer.Runs.empty() ||
             !all_of(present(Found.Picks), [](const Candidate *C) {
               return C->Change.has(LiftsCompilerLimit);
             })));
  });
  stable_sort(Tried, [](const auto &A, const auto &B) {
    return savingOf(*A.second) > savingOf(*B.second);
  });

  KernelIds Done;
  for (const auto &[Best, T] : Tried) {
    if (savingOf(*T) < LeastSaving || intersect(T->Asked.Kernels, Done))
      continue;
    Done.insert(T->Asked.Kernels.begin(), T->Asked.Kernels.end());
    Candidates Together = Best.Picks;
    unsigned Additions = 0;
    for (const auto &[Other, OfOther] : Tried) {
      Candidates Picks = Best.Picks;
      if (Additions == MostAdditions ||
          !intersect(T->Asked.Kernels, OfOther->Asked.Kernels) ||
          !addTo(Picks, Other.Picks))
        continue;
      ++Additions;
      Pass.assess(Picks);
      addTo(Together, Other.Picks);
    }
    Pass.assess(Together);
  }
}

} // namespace regfix
