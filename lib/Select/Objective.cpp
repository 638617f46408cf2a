//===- Objective.cpp - What a search is for -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Select/Objective.h"

using namespace llvm;

namespace regfix {
namespace {

struct Totals {
  int64_t Frame = 0, Spills = 0, Memory = 0, Instructions = 0;
  /// The share of warps that cannot be resident, in percent.
  int64_t Idle = 0;

  void add(const Figures &Cost, StringRef Arch) {
    Frame += Cost.Frame;
    Spills += Cost.spills();
    // A read-only load may be cached and reordered, so it counts as half.
    Memory += 2 * (Cost.Loads + Cost.Stores) + Cost.ReadOnlyLoads;
    Instructions += Cost.Instructions;
    Idle += 100 - occupancy(Cost, Arch);
  }
};

} // namespace

static bool meetsAllGoals(const Cluster &Group, const Candidates &Picks,
                          const Totals &Before, const Totals &After) {
  int64_t Expected = 0;
  for (auto [G, Pick] : zip(Group.Goals, Picks)) {
    if (G->Neutral || G->isOnlyForRegisters())
      continue;
    if (G->has(LeavesFrame) ? !Pick : G->Bytes == 0 && After.Frame != 0)
      return false;
    Expected += G->Bytes;
  }
  return After.Frame == 0 || Before.Frame - After.Frame >= Expected;
}

/// Holds one kernel against the budget, with the fixes that are \p Reaching it.
static void checkBudget(const Comparison &Change, const Kernel &New,
                        const Candidates &Reaching, const Budget &Limits,
                        Assessment &To) {
  BudgetExemptions Exempt(Reaching);
  std::string Flaw = worsening(Change, Limits, Exempt);
  if (Flaw.empty())
    Flaw = fastLaunchRisk(Change, Reaching);
  // Chains load every element until the last object has left the frame.
  Exempt.MemoryInstructions = true;
  To.IsViable &= worsening(Change, Limits, Exempt).empty();
  for (const Candidate *C : Reaching)
    if (Flaw.empty() && !Limits.AcceptsLikelySlowdowns) {
      Flaw = likelySlowdown(C->Change, Change, New);
      To.IsViable &= Flaw.empty();
    }
  if (!Flaw.empty())
    To.Suspects.insert(Reaching.begin(), Reaching.end());
  if (To.Flaw.empty())
    To.Flaw = Flaw;
}

Assessment FiguresObjective::assess(const Cluster &Group,
                                    const Candidates &Picks,
                                    const Evaluation &Answer) const {
  auto Pairs = compare(Group.Measured, Answer.Rebuilt, Limits.Original);
  if (!Pairs)
    return {Picks, toString(Pairs.takeError())};
  Assessment Result{.Picks = Picks, .IsViable = true};
  Totals Before, After;
  int64_t Restored = 0;
  bool IsStarved = false;
  for (auto [Old, New, Change] :
       zip(Group.Measured, counterparts(Group.Measured, Answer.Rebuilt),
           *Pairs)) {
    Before.add(Change.Before, Change.Arch);
    After.add(Change.After, Change.Arch);
    Restored += restoresLaunch(Change);
    IsStarved |= isStarvedOfRegisters(Change.After, Change.Arch);
    Candidates Reaching = Group.reaching(Old.Id, Picks);
    for (const Candidate *C : ineffective(Reaching, Old, *New))
      Result.Ineffective.insert(C);
    checkBudget(Change, *New, Reaching, Limits, Result);
  }

  // Fewer loads or registers are a win only for the fixes that aim at them;
  // elsewhere they are noise from a fix that failed to remove its bytes.
  auto IfAimedAt = [&](FixTrait Aim, int64_t Change) {
    return any_of(present(Picks), [&](auto *C) { return C->Change.has(Aim); })
               ? double(Change)
               : 0;
  };
  // No frame is as bad as a launch that fails.
  constexpr double BytesForLaunch = 1e9;
  Result.Change = {double(After.Frame - Before.Frame) -
                       BytesForLaunch * IfAimedAt(RestoresLaunch, Restored),
                   double(After.Spills - Before.Spills),
                   IfAimedAt(CutsMemoryAccesses, After.Memory - Before.Memory),
                   IfAimedAt(CutsRegisters, After.Idle - Before.Idle)};
  Result.CodeSize = After.Instructions;
  // Where the code has grown much, another fix may do the same for less.
  if (!Result.wins() || After.Instructions * 2 > Before.Instructions * 3 + 128)
    return Result;
  Result.IsGoodEnough =
      meetsAllGoals(Group, Picks, Before, After) &&
      !(IsStarved && any_of(Group.Goals, [](const Goal *G) {
          return G->isOnlyForRegisters() && G->Alternatives.size() > 1;
        }));
  for (auto [G, Pick] : zip(Group.Goals, Picks))
    if (Pick && G->Bytes != 0 && !Result.Ineffective.contains(Pick))
      Result.Sufficient.insert(Pick);
  return Result;
}

std::string FiguresObjective::whyNoGain(const Cluster &Group,
                                        const Candidate &Pick) const {
  if (Pick.Change.has(RestoresLaunch))
    return "the launch still fails";
  return Pick.Change.has(CutsMemoryAccesses) ||
                 any_of(Group.Measured,
                        [](auto &K) { return K.Cost.Frame != 0; })
             ? "the frame does not shrink"
             : "occupancy does not rise";
}

TimeObjective::TimeObjective(unsigned Allowed, const Candidates &Winners)
    : Allowed(Allowed) {
  for (const Candidates &Part : linkedParts(Winners))
    Favoured.insert(identitiesOf(Part));
}

Assessment TimeObjective::assess(const Cluster &, const Candidates &Picks,
                                 const Evaluation &Answer) const {
  // An edit that has only its speed to show must show it clearly.
  constexpr double LeastSpeedup = 1.05, LeastSaving = 0.002;
  if (Answer.Runs.empty())
    return {Picks, "no launch reached code that it changes", /*IsViable=*/true};
  double Share = 0, Saved = 0;
  bool IsClearlyFaster = false;
  for (const KernelRun &R : Answer.Runs) {
    if (std::string Flaw = R.flaw(Allowed); !Flaw.empty())
      return {Picks, Flaw};
    Share += R.Share;
    Saved += R.Share * (1 - 1 / R.Speed->Median);
    IsClearlyFaster |= R.Speed->Median >= LeastSpeedup && R.Speed->Low > 1;
  }
  Candidates Set = present(Picks);
  bool IsFavoured = all_of(linkedParts(Set), [&](const Candidates &Part) {
    return Favoured.contains(identitiesOf(Part));
  });
  if (!IsFavoured && (Saved < LeastSaving || !IsClearlyFaster))
    return {Picks, "it gains too little: " + Answer.Runs.front().text(),
            /*IsViable=*/true};

  // Between sets that are as fast, the smaller frame or patch wins, and the
  // one that keeps every bit.
  double Margin = IsFavoured ? 0.02 : -0.01 * std::min<size_t>(Set.size(), 4);
  Margin -= needsOf(Set) == AllowNothing ? 0 : 0.02;
  // A set that has come this far wins, whatever its margin.
  return {.Picks = Picks,
          .IsViable = true,
          .Change = {-1, -Saved - Margin * (Share - Saved)},
          .Gain = format("{0:f2}x", Answer.Runs.front().Speed->Median)};
}

} // namespace regfix
