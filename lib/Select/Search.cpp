//===- Search.cpp - Finds the set of fixes that wins ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Savings do not add up, so the search starts from all goals at once. It then
// mends that set one goal at a time, and last drops what the result can spare.

#include "TrialJudge.h"
#include "regfix/Core/Bisect.h"

using namespace llvm;

namespace regfix {
namespace {

class Searcher {
public:
  Searcher(TrialJudge &Judge, const TimeLeft &HasTime)
      : Judge(Judge), Group(Judge.Group), Start(Judge.Start), HasTime(HasTime),
        Best(Start) {}

  SearchResult run(double Limit);

private:
  Trial evaluate(const Candidates &Picks);
  bool beatsBest(const Trial &T) const;
  bool isCheap(const Trial &T) const;
  bool isMet(size_t Index) const;
  bool isGoodEnough(const Trial &T) const;
  void blame(const Candidate *Pick, std::string Reason);
  void explainLoss(const Trial &T);
  Trial consider(const Candidates &Picks);
  std::vector<size_t> suspectsIn(const Trial &Flawed) const;
  void tryWithoutCostliest(const Trial &Flawed);
  void tryWithoutFlaws(const Trial &Flawed);
  Trial tryAllAtOnce();
  void tryLeftoverSharedMemory();
  void tryOneByOne();
  bool tryWithout(ArrayRef<size_t> Which);
  void dropTheNeedless();
  Attempt tryCleanups(ArrayRef<size_t> Which);

  TrialJudge &Judge;
  const Cluster &Group;
  const Trial &Start;
  const TimeLeft &HasTime;
  /// What may have been built so far, in builds of the whole file.
  double Allowance = 0;
  Trial Best;
  /// What left its object in place once will do so again.
  std::set<const Candidate *> Futile;
  /// Those whose loss is their own, and not that of a set.
  std::set<const Candidate *> Blamed;
  SearchResult Result;
};

} // namespace

static bool isLarge(const Kernels &All) {
  constexpr uint64_t MostInstructions = 10'000;
  uint64_t Instructions = 0;
  for (const Kernel &K : All)
    Instructions += K.Id.Arch == All.front().Id.Arch ? K.Cost.Instructions : 0;
  return Instructions > MostInstructions;
}

/// A fix that is second in line has a trial of its own.
static bool fits(const Candidate &New, const Candidates &Picks) {
  return !New.Change.has(NeedsSpareSharedMemory) &&
         none_of(Picks, [&](const Candidate *Other) {
           return Other && New.conflictsWith(*Other);
         });
}

Trial Searcher::evaluate(const Candidates &Picks) {
  Trial T = Judge.evaluate(
      Picks, [&] { return HasTime ? HasTime() : Judge.Spent < Allowance; });
  Result.HitLimit |= T.IsOverLimit;
  return T;
}

bool Searcher::beatsBest(const Trial &T) const {
  // Between builds of about one size, the patch with fewer edits reads better.
  bool AreAlike = 10 * AbsoluteDifference(T.Instructions, Best.Instructions) <=
                  Best.Instructions;
  auto Order = [&](const Trial &Of) {
    unsigned Needs = 0;
    for (const Candidate *C : present(Of.Picks))
      Needs |= C->Change.Needs;
    return std::tuple(Of.Left, Needs,
                      AreAlike ? editsOf(present(Of.Picks)).size() : 0,
                      Of.Instructions);
  };
  return Judge.wins(T) && Order(T) < Order(Best);
}

bool Searcher::isCheap(const Trial &T) const {
  return Judge.wins(T) && T.Instructions * 2 <= Start.Instructions * 3 + 128;
}

/// Whether the best set so far removes the object of that goal.
bool Searcher::isMet(size_t Index) const {
  const Candidate *Pick = Best.Picks[Index];
  return Pick && Group.Goals[Index]->Bytes != 0 && isCheap(Best) &&
         !Best.Ineffective.contains(Pick);
}

/// Whether every goal is met, at so little cost that nothing could do better.
bool Searcher::isGoodEnough(const Trial &T) const {
  if (!isCheap(T))
    return false;
  uint64_t Expected = 0;
  for (auto [G, Pick] : zip(Group.Goals, T.Picks)) {
    if (G->Neutral || G->Shows == Symptom::Registers)
      continue;
    if (G->Shows == Symptom::Loads ? !Pick : G->Bytes == 0 && T.Left.Frame != 0)
      return false;
    Expected += G->Bytes;
  }
  return T.Left.Frame == 0 || Start.Left.Frame - T.Left.Frame >= Expected;
}

void Searcher::blame(const Candidate *Pick, std::string Reason) {
  Blamed.insert(Pick);
  Result.Losses[Pick] = std::move(Reason);
}

void Searcher::explainLoss(const Trial &T) {
  Candidates New;
  for (auto [Pick, Held] : zip(T.Picks, Best.Picks))
    if (Pick && Pick != Held)
      New.push_back(Pick);
  auto IsSuspect = [&](const Candidate *C) {
    return T.Suspects.empty() || T.Suspects.contains(C);
  };
  size_t Others = count_if(New, IsSuspect) - 1;
  for (const Candidate *Pick : New) {
    std::string Reason =
        !T.Flaw.empty() ? T.Flaw
        : Judge.wins(T) ? "it does no better than the others"
        : Start.Left.Frame == 0 && Pick->From->Shows != Symptom::Loads
            ? "occupancy does not rise"
            : "the frame does not shrink";
    if (T.IsOverLimit)
      Result.Losses.try_emplace(Pick, Reason);
    else if (T.Flaw.empty() && T.Ineffective.contains(Pick))
      blame(Pick, Judge.wins(T) ? "the object stays in the frame" : Reason);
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

Trial Searcher::consider(const Candidates &Picks) {
  Trial T = evaluate(Picks);
  Futile.insert(T.Ineffective.begin(), T.Ineffective.end());
  if (beatsBest(T))
    Best = T;
  else
    explainLoss(T);
  return T;
}

static bool isFree(const Candidate *C) {
  return !C->Change.has(Unrolls | SelectsElements | UsesSharedMemory);
}

/// The goals whose picks may have caused the flaw, the likeliest last.
std::vector<size_t> Searcher::suspectsIn(const Trial &Flawed) const {
  std::vector<size_t> All;
  for (auto [I, Pick] : enumerate(Flawed.Picks))
    if (Pick && !Flawed.Flaw.empty() && !Flawed.IsOverLimit &&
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
void Searcher::tryWithoutCostliest(const Trial &Flawed) {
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
void Searcher::tryWithoutFlaws(const Trial &Flawed) {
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
    Trial T = consider(Picks);
    if (T.IsOverLimit)
      return Attempt::Stop;
    if (T.IsPassing) {
      Kept = Picks;
      return Attempt::Passed;
    }
    if (Some.size() == 1)
      blame(Picks[Some[0]], T.Flaw);
    return Attempt::Failed;
  });
}

/// Returns the trial of all first choices.
Trial Searcher::tryAllAtOnce() {
  Trial First;
  for (size_t Tier = 0; !isGoodEnough(Best); ++Tier) {
    Candidates Picks;
    bool IsNew = false;
    for (auto [I, G] : enumerate(Group.Goals)) {
      const Candidate &C =
          isMet(I)
              ? *Best.Picks[I]
              : G->Alternatives[std::min(Tier, G->Alternatives.size() - 1)];
      Picks.push_back(!G->Neutral && fits(C, Picks) ? &C : nullptr);
      IsNew |= !G->Neutral && !isMet(I) && Tier < G->Alternatives.size();
    }
    if (!IsNew)
      break;
    Trial T = consider(Picks);
    if (Tier == 0)
      tryWithoutCostliest(First = T);
  }
  return First;
}

/// Where the busiest arrays of a kernel did not win its shared memory, the
/// largest of the others gets it.
void Searcher::tryLeftoverSharedMemory() {
  Candidates Picks = Best.Picks;
  for (auto [I, G] : enumerate(Group.Goals)) {
    for (const Candidate &C : G->Alternatives) {
      if (!C.Change.has(NeedsSpareSharedMemory) ||
          G->Shows != Symptom::Object || Picks[I])
        continue;
      if (none_of(present(Picks), [&](const Candidate *Other) {
            return C.conflictsWith(*Other) ||
                   (Other->Change.has(UsesSharedMemory) &&
                    any_of(C.From->Kernels, [&](const KernelId &Id) {
                      return Other->From->Kernels.contains(Id);
                    }));
          }))
        Picks[I] = &C;
      else
        blame(&C, "the shared memory goes to other arrays");
    }
  }
  if (Picks == Best.Picks)
    return;
  Allowance = std::max(Allowance, Judge.Spent) + 1;
  consider(Picks);
}

void Searcher::tryOneByOne() {
  for (auto [I, G] : enumerate(Group.Goals)) {
    // The calls of a kernel share one slot, so one of them alone saves nothing.
    if (G->Neutral ||
        (G->Shows == Symptom::Registers && !Start.Left.Spills &&
         Judge.wins(Best)) ||
        (G->Shows == Symptom::Trig && I > 0 &&
         Group.Goals[I - 1]->Shows == Symptom::Trig))
      continue;
    for (const Candidate &C : G->Alternatives) {
      Candidates Picks = Best.Picks;
      Picks[I] = nullptr;
      if (isGoodEnough(Best) || isMet(I) || Futile.contains(&C) ||
          !fits(C, Picks))
        continue;
      Picks[I] = &C;
      for (auto [J, Other] : enumerate(Group.Goals))
        if (G->Shows == Symptom::Trig && Other->Shows == Symptom::Trig &&
            !Other->Neutral && !Picks[J] && fits(Other->Alternatives[0], Picks))
          Picks[J] = &Other->Alternatives[0];
      consider(Picks);
    }
  }
}

bool Searcher::tryWithout(ArrayRef<size_t> Which) {
  Candidates Picks = Best.Picks;
  for (size_t I : Which)
    Picks[I] = nullptr;
  Trial T = evaluate(Picks);
  if (!T.Flaw.empty() || T.Left > Best.Left)
    return false;
  for (size_t I : Which)
    blame(Best.Picks[I], "the result is as good without it");
  Best = T;
  return true;
}

void Searcher::dropTheNeedless() {
  std::vector<size_t> Trig, Others;
  for (auto [I, G] : enumerate(Group.Goals)) {
    const Candidate *Pick = Best.Picks[I];
    if (!Pick || G->Shows == Symptom::Printf)
      continue;
    // An object that is gone needed its fix, but for a chain of parameters.
    if (G->Bytes != 0 && !Best.Ineffective.contains(Pick) &&
        !Pick->Change.has(MayBeRedundant))
      continue;
    (G->Shows == Symptom::Trig ? Trig : Others).push_back(I);
  }
  if (!tryWithout(Others))
    for (size_t I : reverse(Others))
      tryWithout(I);
  // The trig calls go or stay together.
  tryWithout(Trig);
}

Attempt Searcher::tryCleanups(ArrayRef<size_t> Which) {
  Candidates Picks = Best.Picks;
  for (size_t I : Which)
    if (const Candidate &C = Group.Goals[I]->Alternatives[0]; fits(C, Picks))
      Picks[I] = &C;
  Trial T = evaluate(Picks);
  if (!T.Flaw.empty() || T.Left > Best.Left)
    return Attempt::Failed;
  Best = T;
  return Attempt::Passed;
}

SearchResult Searcher::run(double Limit) {
  // Some rebuilds are kept back, so that no needless edit stays for lack of
  // one.
  constexpr unsigned Reserve = 2;
  Allowance = Limit - Reserve;
  if (Trial First = tryAllAtOnce(); !isGoodEnough(Best))
    tryWithoutFlaws(First);
  tryOneByOne();
  tryLeftoverSharedMemory();
  Allowance = Judge.Spent + std::max<double>(Reserve, Limit - Judge.Spent);
  dropTheNeedless();
  std::vector<size_t> Cleanups;
  for (auto [I, G] : enumerate(Group.Goals))
    if (G->Neutral)
      Cleanups.push_back(I);
  if (tryCleanups(Cleanups) == Attempt::Failed)
    bisect(ArrayRef(Cleanups), [&](auto Some) { return tryCleanups(Some); });
  Result.Chosen = present(Best.Picks);
  return std::move(Result);
}

unsigned trialLimit(const Kernels &All) { return isLarge(All) ? 6 : 12; }

SearchResult searchCluster(TrialJudge &Judge, double Limit,
                           const TimeLeft &HasTime) {
  return Searcher(Judge, HasTime).run(Limit);
}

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
