//===- Trials.cpp - Chooses fixes by the program's launches ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// There is one run, so only what was built beforehand can be judged. Each
// kernel therefore ends with the fixes of a single trial.

#include "regfix/Select/Trials.h"

using namespace llvm;

namespace regfix {

constexpr size_t MostBuilds = 24;

static bool intersect(const KernelIds &A, const KernelIds &B) {
  return any_of(A, [&](const KernelId &K) { return B.contains(K); });
}

static bool canJoin(const Candidate &New, const Candidates &Set) {
  return none_of(Set, [&](auto *Old) {
    return Old->From == New.From || New.conflictsWith(*Old);
  });
}

static ReplayTrial trialOf(const Candidates &Set) {
  ReplayTrial T{.Where = Set.front()->From->Where, .Changes = editsOf(Set)};
  Strings Descriptions;
  for (const Candidate *C : Set) {
    T.Fixes.insert(C->Change.identity());
    T.Needs |= C->Change.Needs;
    T.Kernels.insert(C->From->Kernels.begin(), C->From->Kernels.end());
    append_range(T.Arguments, C->Change.Arguments);
    if (!is_contained(Descriptions, C->Change.Description))
      Descriptions.push_back(C->Change.Description);
  }
  T.Description = join(Descriptions, " and ");
  if (Set.size() > Descriptions.size())
    T.Description += format(" ({0} places)", Set.size());
  return T;
}

/// The parts of \p Set that are linked by the kernels which they reach.
static std::vector<Candidates> linkedParts(const Candidates &Set) {
  std::vector<Candidates> Parts;
  for (const Candidate *C : Set) {
    Candidates Merged;
    erase_if(Parts, [&](const Candidates &Part) {
      bool IsLinked = any_of(Part, [&](const Candidate *Other) {
        return intersect(C->From->Kernels, Other->From->Kernels);
      });
      if (IsLinked)
        append_range(Merged, Part);
      return IsLinked;
    });
    Merged.push_back(C);
    Parts.push_back(std::move(Merged));
  }
  return Parts;
}

static Candidates alternativesAt(size_t Tier, ArrayRef<Goal> Goals) {
  Candidates Set;
  for (const Goal &G : Goals)
    if (const Candidate &C =
            G.Alternatives[std::min(Tier, G.Alternatives.size() - 1)];
        !G.Neutral && canJoin(C, Set))
      Set.push_back(&C);
  return Set;
}

/// The tunings of \p Tunings by rank, with only the nearest register caps.
static Candidates tuningsOf(ArrayRef<Goal> Timed, const Kernels &Measured) {
  constexpr unsigned MostCaps = 3;
  Candidates Tunings;
  for (const Goal &G : Timed) {
    unsigned Registers = 0, Caps = 0;
    for (const Kernel &K : Measured)
      if (G.Kernels.contains(K.Id))
        Registers = std::max(Registers, K.Cost.Registers);
    for (const Candidate &C : G.Alternatives)
      if (unsigned Cap = C.Change.RegisterCap;
          Cap == 0 || (Cap < Registers && Caps++ < MostCaps))
        Tunings.push_back(&C);
  }
  stable_sort(Tunings,
              [](auto *A, auto *B) { return A->Change.Rank < B->Change.Rank; });
  return Tunings;
}

/// \p Set, with the tunings that only give the compiler more room: __restrict__
/// and registers. They have the first ranks.
static Candidates withRoom(Candidates Set, const Candidates &Tunings) {
  for (const Candidate *C : Tunings)
    if (C->Change.has(LiftsCompilerLimit) && canJoin(*C, Set))
      Set.push_back(C);
  return Set;
}

/// For each kernel, the first tuning on its deepest loop.
static Candidates deepestLoops(const Candidates &Tunings) {
  Candidates Set;
  for (const Candidate *C : Tunings)
    if (C->Change.has(Unrolls) && none_of(Set, [&](auto *Old) {
          return intersect(C->From->Kernels, Old->From->Kernels);
        }))
      Set.push_back(C);
  return Set;
}

std::vector<ReplayTrial> proposeTrials(ArrayRef<Goal> Goals,
                                       const Candidates &Winners,
                                       ArrayRef<Goal> Timed,
                                       const Kernels &Measured) {
  constexpr size_t MostTiers = 4;
  std::vector<ReplayTrial> Trials;
  std::set<std::set<std::string>> Proposed;
  auto Propose = [&](const Candidates &Set, bool WinsByFigures = false) {
    for (const Candidates &Part : linkedParts(Set)) {
      ReplayTrial T = trialOf(Part);
      T.WinsByFigures = WinsByFigures;
      if (Proposed.insert(T.Fixes).second)
        Trials.push_back(std::move(T));
    }
  };
  Propose(Winners, /*WinsByFigures=*/true);
  for (size_t Tier = 0; Tier < MostTiers; ++Tier)
    Propose(alternativesAt(Tier, Goals));

  // One call seldom gains much, so all of a kernel's are tried together too.
  Candidates Tunings = tuningsOf(Timed, Measured), Imprecise;
  for (const Candidate *C : Tunings)
    if (C->Change.Needs == AllowNumerics && canJoin(*C, Imprecise))
      Imprecise.push_back(C);
  Propose(Imprecise);
  // Loads that unrolling or a fix has freed need registers to be under way at
  // once. The single tunings follow, and win a tie.
  for (const Candidates &Set : {deepestLoops(Tunings), Winners, Imprecise})
    if (!Set.empty())
      Propose(withRoom(Set, Tunings));
  for (const Candidate *C : Tunings)
    Propose({C});
  for (const Goal &G : Goals)
    for (const Candidate &C : G.Alternatives)
      if (!G.Neutral && G.Shows != Symptom::Trig)
        Propose({&C});
  return Trials;
}

std::vector<std::vector<ReplayTrial *>>
packTrials(MutableArrayRef<ReplayTrial> Trials) {
  std::vector<std::vector<ReplayTrial *>> Builds;
  for (ReplayTrial &T : Trials) {
    auto Room = find_if(Builds, [&](const std::vector<ReplayTrial *> &Build) {
      return none_of(Build, [&](auto *Other) {
        return intersect(T.Kernels, Other->Kernels);
      });
    });
    if (Room != Builds.end())
      Room->push_back(&T);
    else if (Builds.size() < MostBuilds)
      Builds.push_back({&T});
    else
      T.Problem = format("it was not among the first {0} builds of the file",
                         MostBuilds);
  }
  return Builds;
}

std::string flawOf(const Replayed &Result, unsigned Allowed) {
  // Below this, a kernel is slower by more than a clock's noise.
  constexpr double Slowest = 0.99;
  StringRef Hint =
      Result.Result == Agreement::Rounding && !(Allowed & AllowNumerics)
          ? " (--allow=numerics accepts such rounding)"
      : !Result.PrintsAlike && !(Allowed & AllowOutput)
          ? ", and prints otherwise"
          : "";
  if (Hint.empty() && Result.Result < Agreement::Unchecked && Result.Speed &&
      Result.Speed->Median >= Slowest)
    return "";
  return format("'{0}' replays so: {1}{2}", Result.Kernel, Result.text(), Hint);
}

/// The part of the GPU's time that \p T saves.
static double savingOf(const ReplayTrial &T) {
  double Saved = 0;
  for (const Replayed &R : T.Results)
    Saved += R.Share * (1 - 1 / R.Speed->Median);
  return Saved;
}

static std::string objectionTo(const ReplayTrial &T, unsigned Allowed) {
  // An edit that has only its speed to show must show it clearly.
  constexpr double LeastSpeedup = 1.05, LeastSaving = 0.002;
  if (!T.Problem.empty())
    return T.Problem;
  if (T.Results.empty())
    return "no launch reached code that it changes";
  for (const Replayed &R : T.Results)
    if (std::string Flaw = flawOf(R, Allowed); !Flaw.empty())
      return Flaw;
  if (T.WinsByFigures ||
      (savingOf(T) >= LeastSaving && any_of(T.Results, [&](const Replayed &R) {
         return R.Speed->Median >= LeastSpeedup && R.Speed->Low > 1;
       })))
    return "";
  return "it gains too little: " + T.Results.front().text();
}

Candidates chooseByTime(ArrayRef<ReplayTrial> Trials, const Candidates &Offered,
                        unsigned Allowed,
                        std::map<const Candidate *, std::string> &Losses) {
  std::map<std::string, const Candidate *> ByIdentity;
  for (const Candidate *C : Offered)
    ByIdentity.try_emplace(C->Change.identity(), C);
  std::map<const Candidate *, std::string> Reasons;
  auto Lose = [&](const ReplayTrial &T, const std::string &Reason) {
    for (const std::string &Fix : T.Fixes)
      if (const Candidate *C = ByIdentity.at(Fix);
          T.Fixes.size() == 1 && T.Problem.empty())
        Reasons[C] = Reason;
      else
        Reasons.try_emplace(
            C, (T.Fixes.size() == 1 ? "" : "together with others, ") + Reason);
  };

  std::vector<std::pair<double, const ReplayTrial *>> Passing;
  for (const ReplayTrial &T : Trials) {
    if (any_of(T.Fixes, [&](auto &Fix) { return !ByIdentity.contains(Fix); }))
      continue;
    if (std::string Objection = objectionTo(T, Allowed); !Objection.empty()) {
      Lose(T, Objection);
      continue;
    }
    // Between trials that are as fast, the smaller frame or patch wins, and
    // the one that keeps every bit.
    double Share = 0, Saved = savingOf(T);
    for (const Replayed &R : T.Results)
      Share += R.Share;
    double Margin =
        T.WinsByFigures ? 0.02 : -0.01 * std::min<size_t>(T.Fixes.size(), 4);
    Margin -= T.Needs == AllowNothing ? 0 : 0.02;
    Passing.emplace_back(Saved + Margin * (Share - Saved), &T);
  }
  stable_sort(Passing, [](auto &A, auto &B) { return A.first > B.first; });

  Candidates Chosen;
  KernelIds Taken;
  for (auto [Score, T] : Passing) {
    if (intersect(T->Kernels, Taken)) {
      Lose(*T, format("another fix does better than its {0:f2}x",
                      T->Results.front().Speed->Median));
      continue;
    }
    Taken.insert(T->Kernels.begin(), T->Kernels.end());
    for (const std::string &Fix : T->Fixes)
      Chosen.push_back(ByIdentity.at(Fix));
  }
  Losses = std::move(Reasons);
  return Chosen;
}

} // namespace regfix
