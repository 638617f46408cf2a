//===- Search.cpp - Finds the set of fixes that wins ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Savings do not add up, so the search starts from all goals at once. It then
// mends that set one goal at a time, and last drops what the result can spare.

#include "regfix/Select/Search.h"
#include "regfix/Core/Bisect.h"

using namespace llvm;

namespace regfix {
namespace {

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
};

class Searcher {
public:
  Searcher(const Cluster &Group, const Kernels &Before, const Budget &Limits,
           Rebuild Build);
  SearchResult run();

private:
  void assess(const Candidates &Set, ArrayRef<Comparison> Pairs,
              const Kernels &After, Trial &T) const;
  Trial evaluate(const Candidates &Picks);
  bool wins(const Trial &T) const;
  bool beatsBest(const Trial &T) const;
  bool isCheap(const Trial &T) const;
  bool isMet(size_t Index) const;
  bool isGoodEnough(const Trial &T) const;
  void consider(const Candidates &Picks);
  void salvage(Candidates Picks);
  void tryAllAtOnce();
  void tryOneByOne();
  bool tryWithout(ArrayRef<size_t> Which);
  void dropTheNeedless();
  Attempt tryCleanups(ArrayRef<size_t> Which);

  const Cluster &Group;
  const Kernels &Before;
  const Budget &Limits;
  Rebuild Build;
  /// The rebuilds that may have been made so far.
  size_t Allowance = 0;
  Trial Start, Best;
  std::map<std::string, Trial> Tried;
  /// What left its object in place once will do so again.
  std::set<const Candidate *> Futile;
  SearchResult Result;
};

} // namespace

static Candidates present(Candidates Picks) {
  erase(Picks, nullptr);
  return Picks;
}

static bool isLarge(const Kernels &All) {
  constexpr uint64_t MostInstructions = 10'000;
  uint64_t Instructions = 0;
  for (const Kernel &K : All)
    Instructions += K.Id.Arch == All.front().Id.Arch ? K.Cost.Instructions : 0;
  return Instructions > MostInstructions;
}

static bool fits(const Candidate &New, const Candidates &Picks) {
  return none_of(Picks, [&](const Candidate *Other) {
    return Other && New.conflictsWith(*Other);
  });
}

Searcher::Searcher(const Cluster &Group, const Kernels &Before,
                   const Budget &Limits, Rebuild Build)
    : Group(Group), Before(Before), Limits(Limits), Build(std::move(Build)) {
  Start.Picks.resize(Group.Goals.size());
  for (const Kernel &K : Before)
    if (Group.Kernels.contains(K.Id)) {
      Start.Left += K.Cost;
      Start.Instructions += K.Cost.Instructions;
    }
  Best = Tried[serialize(Edits())] = Start;
}

void Searcher::assess(const Candidates &Set, ArrayRef<Comparison> Pairs,
                      const Kernels &After, Trial &T) const {
  for (auto [Old, New] : zip(Before, counterparts(Before, After))) {
    if (!Group.Kernels.contains(Old.Id))
      continue;
    const Comparison &Change = Pairs.consume_front();
    T.Left += Change.After;
    T.Instructions += Change.After.Instructions;
    for (const Candidate *C : ineffective(Set, Old, *New))
      T.Ineffective.insert(C);
    Candidates Own = Set;
    erase_if(Own, [&](auto *C) { return !C->From->Kernels.contains(Old.Id); });
    std::string Flaw = worsening(Change, Limits, BudgetExemptions(Own));
    for (const Candidate *C : Own)
      if (Flaw.empty() && !Limits.AcceptsLikelySlowdowns)
        Flaw = likelySlowdown(C->Change.Kind, Change, *New);
    if (!Flaw.empty())
      T.Suspects.insert(Own.begin(), Own.end());
    if (T.Flaw.empty())
      T.Flaw = Flaw;
  }
}

Trial Searcher::evaluate(const Candidates &Picks) {
  Edits Changes = coalesce(editsOf(present(Picks)));
  std::string Key = serialize(Changes);
  if (!Tried.contains(Key)) {
    if (Tried.size() > Allowance) {
      Result.HitLimit = true;
      return {.Picks = Picks, .Flaw = "the limit on rebuilds was reached"};
    }
    Trial &T = Tried[Key];
    auto After = Build(editsOf(present(Picks)));
    auto Pairs = !After ? After.takeError()
                        : compare(Before, *After, [&](const Kernel &K) {
                            return Group.Kernels.contains(K.Id);
                          });
    if (Pairs)
      assess(present(Picks), *Pairs, *After, T);
    else
      T.Flaw = toString(Pairs.takeError());
  }
  Trial T = Tried[Key];
  T.Picks = Picks;
  // Fewer loads are a win only for the fixes that aim at them; elsewhere they
  // are noise from a fix that failed to remove its bytes.
  if (none_of(present(Picks), [](const Candidate *C) {
        return is_contained({Symptom::Loads, Symptom::Printf}, C->From->Shows);
      }))
    T.Left.Memory = Start.Left.Memory;
  return T;
}

bool Searcher::wins(const Trial &T) const {
  return T.Flaw.empty() && T.Left < Start.Left;
}

bool Searcher::beatsBest(const Trial &T) const {
  auto Order = [](const Trial &Of) {
    unsigned Needs = 0;
    for (const Candidate *C : present(Of.Picks))
      Needs |= C->Change.Needs;
    return std::tuple(Of.Left, Needs, Of.Instructions);
  };
  return wins(T) && Order(T) < Order(Best);
}

bool Searcher::isCheap(const Trial &T) const {
  return wins(T) && T.Instructions * 2 <= Start.Instructions * 3 + 128;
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
    if (G->Neutral)
      continue;
    if (G->Shows == Symptom::Loads ? !Pick : G->Bytes == 0 && T.Left.Frame != 0)
      return false;
    Expected += G->Bytes;
  }
  return T.Left.Frame == 0 || Start.Left.Frame - T.Left.Frame >= Expected;
}

void Searcher::consider(const Candidates &Picks) {
  Trial T = evaluate(Picks);
  bool Beats = beatsBest(T);
  Futile.insert(T.Ineffective.begin(), T.Ineffective.end());
  for (auto [Pick, Held] : zip(Picks, Best.Picks))
    if (Pick && Pick != Held && !Beats)
      Result.Losses[Pick] = !T.Flaw.empty() ? T.Flaw
                            : wins(T) ? "it does no better than the others"
                                      : "the frame does not shrink";
  if (Beats)
    Best = T;
}

/// Tries \p Picks again without the costly fixes of the kernels that got worse.
void Searcher::salvage(Candidates Picks) {
  std::set<const Candidate *> Suspects = evaluate(Picks).Suspects;
  auto IsFree = [](const Candidate *C) {
    return C->Change.Kind <= FixKind::PassByReference;
  };
  if (!all_of(Suspects, IsFree))
    std::erase_if(Suspects, IsFree);
  for (const Candidate *&Pick : Picks)
    if (Suspects.contains(Pick))
      Pick = nullptr;
  if (!Suspects.empty())
    consider(Picks);
}

void Searcher::tryAllAtOnce() {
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
      return;
    consider(Picks);
    if (Tier == 0)
      salvage(Picks);
  }
}

void Searcher::tryOneByOne() {
  // In a large file, many goals would each take a slow build, round after
  // round.
  constexpr size_t FewGoals = 3;
  if (isLarge(Before) && Group.Goals.size() > FewGoals) {
    Result.HitLimit |= !isGoodEnough(Best);
    return;
  }
  for (auto [I, G] : enumerate(Group.Goals)) {
    // The calls of a kernel share one slot, so one of them alone saves nothing.
    if (G->Neutral || (G->Shows == Symptom::Trig && I > 0 &&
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
    Result.Losses[Best.Picks[I]] = "the result is as good without it";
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
        Pick->Change.Kind != FixKind::PassByReference)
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

SearchResult Searcher::run() {
  // Some rebuilds are kept back, so that no needless edit stays for lack of
  // one.
  constexpr unsigned Reserve = 2;
  Allowance = trialLimit(Before) - Reserve;
  tryAllAtOnce();
  tryOneByOne();
  Allowance += Reserve;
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

SearchResult searchCluster(const Cluster &Group, const Kernels &Before,
                           const Budget &Limits, Rebuild Build) {
  return Searcher(Group, Before, Limits, std::move(Build)).run();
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
