//===- SearchSteps.cpp - The sets that a search tries ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Savings do not add up, so the search starts from all goals at once. It then
// mends that set one goal at a time, and last drops what the result can spare.

#include "SearchPass.h"
#include "regfix/Core/Bisect.h"

using namespace llvm;

namespace regfix {
namespace {

class Searcher {
public:
  explicit Searcher(SearchPass &Pass)
      : Pass(Pass), Group(Pass.Of.Group), None(Group.Goals.size()), Best{None} {
  }
  SearchResult run();

private:
  bool beatsBest(const Assessment &T) const;
  bool isMet(size_t Index) const {
    return Best.Sufficient.contains(Best.Picks[Index]);
  }
  void blame(const Candidate *Pick, std::string Reason);
  void explainLoss(const Assessment &T);
  Assessment consider(const Candidates &Picks);
  void considerBeyondAllowance(Candidates Picks);
  std::vector<size_t> suspectsIn(const Assessment &Flawed) const;
  void tryWithoutCostliest(const Assessment &Flawed);
  void tryWithoutFlaws(const Assessment &Flawed);
  Assessment tryAllAtOnce();
  void tryInSharedMemory();
  void tryWithMoreRegisters();
  void tryInFastKernels();
  void tryTunings(const Candidates &Seed);
  void tryLeftoverSharedMemory();
  void tryOneByOne();
  bool keepIfNoWorse(const Candidates &Picks);
  bool tryWithout(ArrayRef<size_t> Which);
  void dropTheNeedless();
  void tryCleanups();

  SearchPass &Pass;
  const Cluster &Group;
  const Candidates None;
  Assessment Best;
  /// What left its object in place once will do so again.
  std::set<const Candidate *> Futile;
  /// Those whose loss is their own, and not that of a set.
  std::set<const Candidate *> Blamed;
  SearchResult Result;
};

} // namespace

/// Clean-ups and tunings have steps of their own.
static bool removesCost(const Goal &G) {
  return !G.Neutral && !G.has(NeedsTiming);
}

static bool shareSlot(const Goal &A, const Goal &B) {
  return A.has(SharesSlot) && B.has(SharesSlot) &&
         A.Alternatives[0].From->Check == B.Alternatives[0].From->Check;
}

static bool conflicts(const Candidate &New, const Candidates &Picks) {
  return any_of(Picks, [&](const Candidate *Other) {
    return Other && New.conflictsWith(*Other);
  });
}

/// The fixes of last resort have steps of their own.
static bool fits(const Candidate &New, const Candidates &Picks) {
  return !New.Change.has(NeedsSpareSharedMemory | SpendsFastKernelRegisters) &&
         !conflicts(New, Picks);
}

bool Searcher::beatsBest(const Assessment &T) const {
  // Between builds of about one size, the patch with fewer edits reads better.
  bool AreAlike =
      10 * AbsoluteDifference(T.CodeSize, Best.CodeSize) <= Best.CodeSize;
  auto Order = [&](const Assessment &Of) {
    Candidates Set = present(Of.Picks);
    // Unrolling leaves the accesses as they read, so it goes first.
    return std::tuple(Of.Change, needsOf(Set),
                      any_of(Set,
                             [](auto *C) {
                               return C->Change.has(SelectsElements |
                                                    UsesSharedMemory);
                             }),
                      AreAlike ? editsOf(Set).size() : 0, Of.CodeSize);
  };
  return T.wins() && Order(T) < Order(Best);
}

void Searcher::blame(const Candidate *Pick, std::string Reason) {
  Blamed.insert(Pick);
  Result.Losses[Pick] = std::move(Reason);
}

void Searcher::explainLoss(const Assessment &T) {
  Candidates New;
  for (auto [Pick, Held] : zip(T.Picks, Best.Picks))
    if (Pick && Pick != Held)
      New.push_back(Pick);
  auto IsSuspect = [&](const Candidate *C) {
    return T.Suspects.empty() || T.Suspects.contains(C);
  };
  size_t Others = count_if(New, IsSuspect) - 1;
  for (const Candidate *Pick : New) {
    std::string Reason = !T.Flaw.empty() ? T.Flaw
                         : T.wins()      ? "it does no better than the others"
                                         : Pass.Of.Aim.whyNoGain(Group, *Pick);
    if (T.IsUntried)
      Result.Losses.try_emplace(Pick, Reason);
    else if (T.Flaw.empty() && T.Ineffective.contains(Pick))
      blame(Pick, T.wins() ? "the object stays in the frame" : Reason);
    else if (!IsSuspect(Pick))
      Result.Losses.try_emplace(Pick,
                                "it was built only beside a fix that lost");
    else if (Others == 0)
      blame(Pick, Reason);
    else if (!Blamed.contains(Pick))
      Result.Losses[Pick] = format("together with {0}, {1}",
                                   counted(Others, "other fix"), Reason);
  }
}

Assessment Searcher::consider(const Candidates &Picks) {
  Assessment T = Pass.assess(Picks);
  Futile.insert(T.Ineffective.begin(), T.Ineffective.end());
  if (beatsBest(T))
    Best = T;
  else
    explainLoss(T);
  return T;
}

/// Tries \p Picks, and then without the new ones that did harm. The other steps
/// keep their share of the trials.
void Searcher::considerBeyondAllowance(Candidates Picks) {
  double Left = Pass.Allowance - Pass.Spent;
  Pass.Allowance = Pass.Spent + 2;
  Assessment All = consider(Picks);
  if (!All.IsUntried && !All.Suspects.empty()) {
    for (auto [Pick, Held] : zip(Picks, Best.Picks))
      if (Pick != Held && All.Suspects.contains(Pick))
        Pick = nullptr;
    consider(Picks);
  }
  Pass.Allowance = Pass.Spent + Left;
}

static bool isFree(const Candidate *C) {
  return !C->Change.has(Unrolls | SelectsElements | UsesSharedMemory);
}

/// The goals whose picks may have caused the flaw, the likeliest last.
std::vector<size_t> Searcher::suspectsIn(const Assessment &Flawed) const {
  std::vector<size_t> All;
  for (auto [I, Pick] : enumerate(Flawed.Picks))
    if (Pick && !Flawed.Flaw.empty() && !Flawed.IsUntried &&
        (Flawed.Suspects.empty() || Flawed.Suspects.contains(Pick)))
      All.push_back(I);
  auto Cost = [&](size_t I) {
    return std::pair(!isFree(Flawed.Picks[I]), Group.Goals[I]->Bytes);
  };
  stable_sort(All, [&](size_t A, size_t B) { return Cost(A) < Cost(B); });
  return All;
}

/// Tries the set again without its likeliest suspect, or else with none that
/// has a price.
void Searcher::tryWithoutCostliest(const Assessment &Flawed) {
  std::vector<size_t> Suspects = suspectsIn(Flawed);
  if (Suspects.empty())
    return;
  Candidates Picks = Flawed.Picks;
  const Candidate *Costliest = std::exchange(Picks[Suspects.back()], nullptr);
  if (consider(Picks).Flaw.empty())
    return blame(Costliest, Flawed.Flaw);
  for (size_t I : Suspects)
    if (Picks[I] && !isFree(Picks[I]))
      Picks[I] = nullptr;
  consider(Picks);
}

/// Gathers the suspects that do no harm together, whether or not they gain
/// anything yet: some fixes win only as a set.
void Searcher::tryWithoutFlaws(const Assessment &Flawed) {
  std::vector<size_t> Suspects = suspectsIn(Flawed);
  if (Suspects.empty() || Blamed.contains(Flawed.Picks[Suspects.back()]))
    return;
  Candidates Kept = Flawed.Picks;
  for (size_t I : Suspects)
    Kept[I] = nullptr;
  bisect(ArrayRef(Suspects), [&](ArrayRef<size_t> Some) {
    Candidates Picks = Kept;
    for (size_t I : Some)
      Picks[I] = Flawed.Picks[I];
    Assessment T = consider(Picks);
    if (T.IsUntried)
      return Attempt::Stop;
    if (T.IsViable) {
      Kept = Picks;
      return Attempt::Passed;
    }
    if (Some.size() == 1)
      blame(Picks[Some[0]], T.Flaw);
    return Attempt::Failed;
  });
}

/// Returns the trial of all first choices.
Assessment Searcher::tryAllAtOnce() {
  Assessment First;
  for (size_t Tier = 0; !Best.IsGoodEnough; ++Tier) {
    Candidates Picks;
    bool IsNew = false;
    for (auto [I, G] : enumerate(Group.Goals)) {
      Candidates Own;
      for (const Candidate &C : G->Alternatives)
        if (removesCost(*G) && !C.Change.has(SpendsFastKernelRegisters))
          Own.push_back(&C);
      const Candidate *C = Own.empty() ? nullptr
                           : isMet(I)  ? Best.Picks[I]
                                       : Own[std::min(Tier, Own.size() - 1)];
      Picks.push_back(C && fits(*C, Picks) ? C : nullptr);
      IsNew |= !isMet(I) && Tier < Own.size();
    }
    if (!IsNew)
      break;
    Assessment T = consider(Picks);
    if (Tier == 0)
      tryWithoutCostliest(First = T);
  }
  return First;
}

/// An edit to a function that many kernels run spoils each set that it is in,
/// if it harms one of them. Moving an array edits none of its callees.
void Searcher::tryInSharedMemory() {
  Candidates Picks = None;
  for (auto [I, G] : enumerate(Group.Goals))
    if (isMet(I))
      Picks[I] = Best.Picks[I];
  size_t Moved = 0;
  for (auto [Pick, G] : zip(Picks, Group.Goals))
    for (const Candidate &C : G->Alternatives)
      if (!Pick && removesCost(*G) && C.Change.has(UsesSharedMemory) &&
          !C.Change.has(CutsRegisters) && fits(C, Picks)) {
        Pick = &C;
        ++Moved;
      }
  if (Moved >= 2)
    considerBeyondAllowance(Picks);
}

/// An edit to a function that several kernels run may need launch bounds on all
/// of them at once.
void Searcher::tryWithMoreRegisters() {
  Candidates Picks = None;
  for (auto [Pick, G] : zip(Picks, Group.Goals))
    for (const Candidate &C : G->Alternatives)
      if (!Pick && C.Change.has(AllowsMoreRegisters) && fits(C, Picks))
        Pick = &C;
  if (present(Picks).size() < 2)
    return;
  Pass.Allowance = std::max(Pass.Allowance, Pass.Spent) + 1;
  consider(Picks);
}

/// Where the busiest arrays of a kernel did not win its shared memory, the
/// largest of the others gets it.
void Searcher::tryLeftoverSharedMemory() {
  Candidates Picks = Best.Picks;
  for (auto [I, G] : enumerate(Group.Goals)) {
    for (const Candidate &C : G->Alternatives) {
      if (!C.Change.has(NeedsSpareSharedMemory) ||
          C.Change.has(CutsRegisters) || Picks[I])
        continue;
      if (!conflicts(C, Picks) &&
          none_of(present(Picks), [&](const Candidate *Other) {
            return Other->Change.has(UsesSharedMemory) &&
                   intersect(C.From->Kernels, Other->From->Kernels);
          }))
        Picks[I] = &C;
      else
        blame(&C, "the shared memory goes to other arrays");
    }
  }
  if (Picks == Best.Picks)
    return;
  Pass.Allowance = std::max(Pass.Allowance, Pass.Spent) + 1;
  consider(Picks);
}

/// Gives each kernel that has gained nothing the registers for one array. That
/// harms no other kernel, so one trial serves them all.
void Searcher::tryInFastKernels() {
  Candidates Picks = Best.Picks;
  for (auto [Pick, G] : zip(Picks, Group.Goals))
    for (const Candidate &C : G->Alternatives)
      if (C.Change.has(SpendsFastKernelRegisters) && !conflicts(C, Picks) &&
          none_of(present(Picks), [&](const Candidate *Other) {
            return intersect(C.From->Kernels, Other->From->Kernels);
          }))
        Pick = &C;
  if (Picks != Best.Picks)
    considerBeyondAllowance(Picks);
}

void Searcher::tryTunings(const Candidates &Seed) {
  Candidates Tunings = inOrderOfRank(Group.alternatives());
  erase_if(Tunings, [](auto *C) { return !C->Change.has(NeedsTiming); });
  std::map<const Candidate *, size_t> GoalOf;
  for (auto [I, G] : enumerate(Group.Goals))
    for (const Candidate &C : G->Alternatives)
      GoalOf[&C] = I;
  auto Adding = [&](Candidates Picks,
                    function_ref<bool(const Candidate &)> Wanted) {
    for (const Candidate *C : Tunings)
      if (!Picks[GoalOf[C]] && Wanted(*C) && fits(*C, Picks))
        Picks[GoalOf[C]] = C;
    return Picks;
  };
  if (Tunings.empty())
    return;

  // One less precise call seldom gains much, so all are tried together too.
  Candidates Imprecise =
      Adding(None, [](auto &C) { return C.Change.Needs == AllowNumerics; });
  consider(Imprecise);
  KernelIds Unrolled;
  Candidates OneLoopEach = Adding(None, [&](const Candidate &C) {
    bool IsFirst =
        C.Change.has(Unrolls) && !intersect(C.From->Kernels, Unrolled);
    if (IsFirst)
      Unrolled.insert(C.From->Kernels.begin(), C.From->Kernels.end());
    return IsFirst;
  });
  // Loads that these sets have freed need registers to be under way at once.
  for (const Candidates &Picks : {OneLoopEach, Seed, Imprecise})
    if (Picks != None)
      consider(Adding(
          Picks, [](auto &C) { return C.Change.has(LiftsCompilerLimit); }));
  for (const Candidate *One : Tunings) {
    Candidates Picks = Best.Picks;
    Picks[GoalOf[One]] = nullptr;
    consider(Adding(Picks, [&](auto &C) { return &C == One; }));
  }
}

void Searcher::tryOneByOne() {
  bool Spills =
      any_of(Group.Measured, [](auto &K) { return K.Cost.spills() != 0; });
  for (auto [I, G] : enumerate(Group.Goals)) {
    if (!removesCost(*G) ||
        (G->isOnlyForRegisters() && !Spills && Best.wins()) ||
        any_of(ArrayRef(Group.Goals).take_front(I),
               [&](const Goal *Earlier) { return shareSlot(*G, *Earlier); }))
      continue;
    for (const Candidate &C : G->Alternatives) {
      Candidates Picks = Best.Picks;
      Picks[I] = nullptr;
      if (Best.IsGoodEnough || isMet(I) || Futile.contains(&C) ||
          !fits(C, Picks))
        continue;
      Picks[I] = &C;
      for (auto [J, Other] : enumerate(Group.Goals))
        if (shareSlot(*G, *Other) && !Other->Neutral && !Picks[J] &&
            fits(Other->Alternatives[0], Picks))
          Picks[J] = &Other->Alternatives[0];
      consider(Picks);
    }
  }
}

bool Searcher::keepIfNoWorse(const Candidates &Picks) {
  Assessment T = Pass.assess(Picks);
  bool IsNoWorse = T.Flaw.empty() && T.Change <= Best.Change;
  if (IsNoWorse)
    Best = std::move(T);
  return IsNoWorse;
}

bool Searcher::tryWithout(ArrayRef<size_t> Which) {
  Candidates Picks = Best.Picks, Dropped;
  for (size_t I : Which)
    Dropped.push_back(std::exchange(Picks[I], nullptr));
  if (!keepIfNoWorse(Picks))
    return false;
  for (const Candidate *Pick : Dropped)
    blame(Pick, "the result is as good without it");
  return true;
}

void Searcher::dropTheNeedless() {
  std::vector<size_t> Single;
  std::map<std::string, std::vector<size_t>> BySlot;
  for (auto [I, G] : enumerate(Group.Goals)) {
    const Candidate *Pick = Best.Picks[I];
    if (!Pick || Pick->Change.has(StaysInWinningSet))
      continue;
    // An object that is gone needed its fix.
    if (G->Bytes != 0 && !Best.Ineffective.contains(Pick) &&
        !Pick->Change.has(MayBeRedundant))
      continue;
    (G->has(SharesSlot) ? BySlot[Pick->From->Check] : Single).push_back(I);
  }
  if (!tryWithout(Single))
    for (size_t I : reverse(Single))
      tryWithout(I);
  for (ArrayRef<size_t> Together : make_second_range(BySlot))
    tryWithout(Together);
}

void Searcher::tryCleanups() {
  std::vector<size_t> Cleanups;
  for (auto [I, G] : enumerate(Group.Goals))
    if (G->Neutral)
      Cleanups.push_back(I);
  tryOrBisect(ArrayRef(Cleanups), [&](ArrayRef<size_t> Some) {
    Candidates Picks = Best.Picks;
    for (size_t I : Some)
      if (const Candidate &C = Group.Goals[I]->Alternatives[0]; fits(C, Picks))
        Picks[I] = &C;
    return keepIfNoWorse(Picks) ? Attempt::Passed : Attempt::Failed;
  });
}

SearchResult Searcher::run() {
  // Some trials are kept back, so that no needless edit stays for lack of one.
  constexpr double Reserve = 2;
  Pass.Allowance = Pass.Of.Limit - Reserve;
  Candidates Seed = None;
  if (!Pass.Of.Seed.empty()) {
    Seed = Group.alternatives();
    erase_if(Seed, [&](auto *C) {
      return !Pass.Of.Seed.contains(C->Change.identity());
    });
    consider(Seed = Group.picksOf(Seed));
  }
  Assessment First = tryAllAtOnce();
  if (!Best.IsGoodEnough)
    tryWithMoreRegisters();
  if (!Best.IsGoodEnough)
    tryInSharedMemory();
  if (!Best.IsGoodEnough)
    tryWithoutFlaws(First);
  tryTunings(Seed);
  tryOneByOne();
  tryLeftoverSharedMemory();
  // The last steps are about the best set, so they wait until that is known.
  if (Pass.Open.empty())
    tryInFastKernels();
  if (Pass.Open.empty()) {
    Pass.Allowance = Pass.Spent + std::max(Reserve, Pass.Of.Limit - Pass.Spent);
    dropTheNeedless();
    tryCleanups();
  }
  Result.Chosen = present(Best.Picks);
  Result.HitLimit = Pass.HitLimit;
  return std::move(Result);
}

SearchResult takeSteps(SearchPass &Pass) { return Searcher(Pass).run(); }

Candidates firstChoices(ArrayRef<Goal> Goals) {
  Candidates Picks;
  for (const Goal &G : Goals)
    if (auto Found = find_if(
            G.Alternatives, [&](const Candidate &C) { return fits(C, Picks); });
        Found != G.Alternatives.end())
      Picks.push_back(&*Found);
  return Picks;
}

} // namespace regfix
