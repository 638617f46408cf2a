//===- TrialJudge.cpp - What a set of fixes does to its kernels -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TrialJudge.h"
#include "Slice.h"

using namespace llvm;

namespace regfix {

Candidates present(Candidates Picks) {
  erase(Picks, nullptr);
  return Picks;
}

TrialJudge::TrialJudge(const Cluster &Group, const Kernels &Before,
                       const Budget &Limits, Rebuild Build, bool TrustsParts)
    : Group(Group), Before(Before), Limits(Limits), Build(std::move(Build)),
      TrustsParts(TrustsParts) {
  Start.Picks.resize(Group.Goals.size());
  for (const Kernel &K : Before) {
    if (!Group.Kernels.contains(K.Id))
      continue;
    Start.Left.add(K.Cost, K.Id.Arch);
    Start.Instructions += K.Cost.Instructions;
    Own.push_back(Built[keyOf(K, Start.Picks)] = K);
  }
}

Candidates TrialJudge::reaching(const Kernel &K,
                                const Candidates &Picks) const {
  Candidates Some;
  for (auto [G, Pick] : zip(Group.Goals, Picks))
    if (Pick &&
        (G->Kernels.contains(K.Id) || Pick->From->Kernels.contains(K.Id)))
      Some.push_back(Pick);
  return Some;
}

std::string TrialJudge::keyOf(const Kernel &K, const Candidates &Picks) const {
  return digest(serialize(
      K.Id,
      coalesce(editsOf(TrustsParts ? reaching(K, Picks) : present(Picks)))));
}

void TrialJudge::assess(const Kernels &After, Trial &T) const {
  auto Pairs =
      compare(Own, After, [](auto &) { return true; }, Limits.Original);
  if (!Pairs) {
    T.Flaw = toString(Pairs.takeError());
    return;
  }
  T.IsPassing = true;
  for (auto [Old, New, Change] : zip(Own, After, *Pairs)) {
    T.Left.add(Change.After, Change.Arch);
    T.Instructions += Change.After.Instructions;
    Candidates Reaching = reaching(Old, T.Picks);
    for (const Candidate *C : ineffective(Reaching, Old, New))
      T.Ineffective.insert(C);

    BudgetExemptions Exempt(Reaching);
    std::string Flaw = worsening(Change, Limits, Exempt);
    // Chains load every element until the last object has left the frame.
    Exempt.MemoryInstructions = true;
    T.IsPassing &= worsening(Change, Limits, Exempt).empty();
    for (const Candidate *C : Reaching)
      if (Flaw.empty() && !Limits.AcceptsLikelySlowdowns) {
        Flaw = likelySlowdown(C->Change, Change, New);
        T.IsPassing &= Flaw.empty();
      }
    if (!Flaw.empty())
      T.Suspects.insert(Reaching.begin(), Reaching.end());
    if (T.Flaw.empty())
      T.Flaw = Flaw;
  }
}

Trial TrialJudge::evaluate(const Candidates &Picks,
                           function_ref<bool()> MayBuild) {
  Trial T{.Picks = Picks};
  Edits Changes = editsOf(present(Picks));
  std::string Whole = serialize(coalesce(Changes));
  Strings Keys;
  KernelIds Missing;
  for (const Kernel &K : Own)
    if (!Built.contains(Keys.emplace_back(keyOf(K, Picks))))
      Missing.insert(K.Id);

  // Fixes that reach no kernel still have to compile.
  if ((!Missing.empty() || (Own.empty() && !Changes.empty())) &&
      !Failures.contains(Whole)) {
    if (!MayBuild())
      return {.Picks = Picks,
              .Flaw = "the limit on rebuilds was reached",
              .IsOverLimit = true};
    if (!TrustsParts)
      for (const Kernel &K : Before)
        Missing.insert(K.Id);
    Spent += sliceFor(Missing, Before).Cost;
    auto After = Build(Changes, Missing);
    if (Error E = After ? compare(Before, *After,
                                  [&](const Kernel &K) {
                                    return Missing.contains(K.Id);
                                  })
                              .takeError()
                        : After.takeError()) {
      Failures[Whole] = toString(std::move(E));
    } else {
      for (auto [Old, New] : zip(Before, counterparts(Before, *After)))
        if (Missing.contains(Old.Id))
          Built.try_emplace(keyOf(Old, Picks), *New).first->second.Id = Old.Id;
    }
  }
  if (auto Failure = Failures.find(Whole); Failure != Failures.end()) {
    T.Flaw = Failure->second;
    return T;
  }

  Kernels After;
  for (const std::string &Key : Keys)
    After.push_back(Built.at(Key));
  assess(After, T);
  // Fewer loads or registers are a win only for the fixes that aim at them;
  // elsewhere they are noise from a fix that failed to remove its bytes.
  auto AimsAt = [&](std::initializer_list<Symptom> Any) {
    return any_of(present(Picks), [&](const Candidate *C) {
      return is_contained(Any, C->From->Shows);
    });
  };
  if (!AimsAt({Symptom::Loads, Symptom::Printf}))
    T.Left.Memory = Start.Left.Memory;
  if (!AimsAt({Symptom::Registers, Symptom::Spill}))
    T.Left.Idle = Start.Left.Idle;
  return T;
}

} // namespace regfix
