//===- Search.cpp - Finds the set of fixes that wins ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Savings do not add up, so the search starts from all goals at once. It then
// mends that set one goal at a time, and last drops what the result can spare.

#include "Search.h"

using namespace llvm;

namespace regfix {
namespace {

struct Trial {
  /// For each goal, its alternative or null.
  Candidates Picks;
  Burden Left;
  uint64_t Instructions = 0;
  /// Empty if no kernel got worse.
  std::string Flaw;
};

class Searcher {
public:
  Searcher(const Cluster &Group, const Kernels &Before, const Budget &Limits,
           Rebuild Build);
  SearchResult run();

private:
  std::string flawOf(const Candidates &Set, ArrayRef<Comparison> Pairs,
                     const Kernels &After) const;
  Trial evaluate(const Candidates &Picks);
  bool wins(const Trial &T) const;
  bool beatsBest(const Trial &T) const;
  bool isGoodEnough(const Trial &T) const;
  void consider(const Candidates &Picks);
  void tryAllAtOnce();
  void tryOneByOne();
  void dropTheNeedless();
  void addCleanups(ArrayRef<size_t> Which);

  const Cluster &Group;
  const Kernels &Before;
  const Budget &Limits;
  Rebuild Build;
  Trial Start, Best;
  std::map<std::string, Trial> Tried;
  SearchResult Result;
};

} // namespace

static Candidates present(Candidates Picks) {
  erase(Picks, nullptr);
  return Picks;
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
    if (Group.Kernels.contains(K.BaseName)) {
      Start.Left += K.Cost;
      Start.Instructions += K.Cost.Instructions;
    }
  Best = Tried[serialize(Edits())] = Start;
}

std::string Searcher::flawOf(const Candidates &Set, ArrayRef<Comparison> Pairs,
                             const Kernels &After) const {
  bool Tuned = any_of(Set, [](auto *C) { return C->tradesOccupancy(); });
  for (const Kernel *New : counterparts(Before, After)) {
    if (!New || !Group.Kernels.contains(New->BaseName))
      continue;
    const Comparison &Change = Pairs.consume_front();
    std::string Flaw = worsening(Change, Limits, Tuned);
    for (const Candidate *C : Set)
      if (Flaw.empty() && !Limits.TakesBadBets &&
          C->From->Kernels.contains(New->BaseName))
        Flaw = badBet(C->Change.Pays, Change, *New);
    if (!Flaw.empty())
      return Flaw;
  }
  return "";
}

Trial Searcher::evaluate(const Candidates &Picks) {
  Edits Changes = coalesce(editsOf(present(Picks)));
  std::string Key = serialize(Changes);
  if (!Tried.contains(Key)) {
    if (Tried.size() > MaxTrials) {
      Result.HitLimit = true;
      return {.Picks = Picks, .Flaw = "the limit on rebuilds was reached"};
    }
    Trial &T = Tried[Key];
    auto After = Build(editsOf(present(Picks)));
    auto Pairs = !After ? After.takeError()
                        : compare(Before, *After, [&](const Kernel &K) {
                            return Group.Kernels.contains(K.BaseName);
                          });
    if (!Pairs) {
      T.Flaw = toString(Pairs.takeError());
    } else {
      T.Flaw = flawOf(present(Picks), *Pairs, *After);
      for (const Comparison &C : *Pairs) {
        T.Left += C.After;
        T.Instructions += C.After.Instructions;
      }
    }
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

/// Whether every goal is met, at so little cost that nothing could do better.
bool Searcher::isGoodEnough(const Trial &T) const {
  if (!wins(T) || T.Instructions * 2 > Start.Instructions * 3 + 128)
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
  for (auto [Pick, Held] : zip(Picks, Best.Picks))
    if (Pick && Pick != Held && !Beats)
      Result.Losses[Pick] = !T.Flaw.empty() ? T.Flaw
                            : wins(T) ? "it does no better than the others"
                                      : "the frame does not shrink";
  if (Beats)
    Best = T;
}

void Searcher::tryAllAtOnce() {
  for (size_t Tier = 0; !isGoodEnough(Best); ++Tier) {
    Candidates Picks;
    bool IsNew = false;
    for (const Goal *G : Group.Goals) {
      const Candidate &C =
          G->Alternatives[std::min(Tier, G->Alternatives.size() - 1)];
      Picks.push_back(!G->Neutral && fits(C, Picks) ? &C : nullptr);
      IsNew |= !G->Neutral && Tier < G->Alternatives.size();
    }
    if (!IsNew)
      return;
    consider(Picks);
  }
}

void Searcher::tryOneByOne() {
  for (auto [I, G] : enumerate(Group.Goals)) {
    // The calls of a kernel share one slot, so one of them alone saves nothing.
    if (G->Neutral || (G->Shows == Symptom::Trig && I > 0 &&
                       Group.Goals[I - 1]->Shows == Symptom::Trig))
      continue;
    for (const Candidate &C : G->Alternatives) {
      Candidates Picks = Best.Picks;
      Picks[I] = nullptr;
      if (isGoodEnough(Best) || !fits(C, Picks))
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

void Searcher::dropTheNeedless() {
  // Each object that is gone from the frame needed its own fix.
  uint64_t Claimed = 0;
  for (auto [G, Pick] : zip(Group.Goals, Best.Picks))
    Claimed += Pick ? G->Bytes : 0;
  bool AllObjectsGone = Start.Left.Frame - Best.Left.Frame >= Claimed;

  std::vector<std::vector<size_t>> Suspects(1);
  for (auto [I, G] : enumerate(Group.Goals)) {
    if (!Best.Picks[I] || G->Shows == Symptom::Printf ||
        (G->Bytes != 0 && AllObjectsGone &&
         Best.Picks[I]->From->Check != "regfix-parameter-copy"))
      continue;
    (G->Shows == Symptom::Trig ? Suspects[0] : Suspects.emplace_back())
        .push_back(I);
  }
  for (const std::vector<size_t> &Together : reverse(Suspects)) {
    Candidates Picks = Best.Picks;
    for (size_t I : Together)
      Picks[I] = nullptr;
    if (Trial T = evaluate(Picks); T.Flaw.empty() && T.Left <= Best.Left) {
      for (size_t I : Together)
        Result.Losses[Best.Picks[I]] = "the result is as good without it";
      Best = T;
    }
  }
}

void Searcher::addCleanups(ArrayRef<size_t> Which) {
  Candidates Picks = Best.Picks;
  for (size_t I : Which)
    if (const Candidate &C = Group.Goals[I]->Alternatives[0]; fits(C, Picks))
      Picks[I] = &C;
  if (Trial T = evaluate(Picks); T.Flaw.empty() && T.Left <= Best.Left) {
    Best = T;
  } else if (Which.size() > 1) {
    addCleanups(Which.take_front(Which.size() / 2));
    addCleanups(Which.drop_front(Which.size() / 2));
  }
}

SearchResult Searcher::run() {
  tryAllAtOnce();
  tryOneByOne();
  dropTheNeedless();
  std::vector<size_t> Cleanups;
  for (auto [I, G] : enumerate(Group.Goals))
    if (G->Neutral)
      Cleanups.push_back(I);
  addCleanups(Cleanups);
  Result.Chosen = present(Best.Picks);
  return std::move(Result);
}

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
