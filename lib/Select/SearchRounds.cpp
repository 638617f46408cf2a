//===- SearchRounds.cpp - Asks a judge what searches need -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SearchPass.h"
#include "llvm/ADT/SetOperations.h"

using namespace llvm;

namespace regfix {

static std::string keyOfTrial(const Trial &T) {
  return digest(serialize(coalesce(T.Changes), T.Kernels));
}

static void describe(const Candidates &Fixes, Trial &To) {
  Strings Descriptions;
  for (const Candidate *C : Fixes) {
    append_range(To.Arguments, C->Change.Arguments);
    if (!C->Change.Launches.empty())
      To.LaunchFixes.push_back(C->Change);
    if (!is_contained(Descriptions, C->Change.Description))
      Descriptions.push_back(C->Change.Description);
  }
  To.Description = join(Descriptions, " and ");
  if (Fixes.size() > Descriptions.size())
    To.Description += format(" ({0} places)", Fixes.size());
  To.Where = Fixes.front()->From->Where;
  To.Fixes = identitiesOf(Fixes);
  To.Needs = needsOf(Fixes);
}

SearchPass::SearchPass(const Search &Of, const Judge &By)
    : Of(Of), By(By), IsBatched(By.maxBatches()) {
  for (const auto &[Asked, Answer] : Of.Answers)
    Answers[keyOfTrial(Asked)] = &Answer;
  for (const Kernel &K : Of.Group.Measured)
    ByKernel[keyOf(K.Id, {})].Rebuilt = {K};
}

std::string SearchPass::keyOf(const KernelId &K,
                              const Candidates &Picks) const {
  return digest(serialize(
      K, coalesce(editsOf(Of.AllKernels ? present(Picks)
                                        : Of.Group.reaching(K, Picks)))));
}

/// Null if \p Asked is open, or over the limit.
const Evaluation *SearchPass::answerTo(Trial Asked, const Candidates &Fixes) {
  std::string Key = keyOfTrial(Asked);
  if (Of.HasTime ? !Answers.contains(Key) && !Of.HasTime()
                 : Spent >= Allowance) {
    HitLimit = true;
    return nullptr;
  }
  Spent += By.cost(Asked);
  auto [Known, IsNew] = Answers.try_emplace(Key);
  if (IsNew)
    describe(Fixes, Open.emplace_back(std::move(Asked)));
  return Known->second;
}

Assessment SearchPass::assess(const Candidates &Picks) {
  const Assessment Untried{.Picks = Picks,
                           .Flaw = "the limit on rebuilds was reached",
                           .IsUntried = true};
  // A judge that is asked trial by trial needs the next, and the one after it.
  if (!IsBatched && Open.size() == 2)
    return Untried;
  std::map<KernelId, std::string> Keys;
  KernelIds Missing;
  for (const Kernel &K : Of.Group.Measured)
    if (!ByKernel.contains(Keys[K.Id] = keyOf(K.Id, Picks)))
      Missing.insert(K.Id);

  // Where there is no second chance, each part has to win or lose by itself.
  Candidates Set = present(Picks);
  bool IsComplete = true;
  for (const Candidates &Part :
       IsBatched ? linkedParts(Set) : std::vector(1, Set)) {
    Trial Asked{editsOf(Part), Of.AllKernels.value_or(Missing), Of.Unit};
    if (IsBatched) {
      Asked.Kernels.clear();
      for (const Candidate *C : Part)
        Asked.Kernels.insert(C->From->Kernels.begin(), C->From->Kernels.end());
    }
    std::string Text = serialize(coalesce(Asked.Changes));
    if (auto Known = Problems.find(Text); Known != Problems.end())
      return {Picks, Known->second};
    // Fixes that reach no kernel still have to compile.
    if (Part.empty() || (!Keys.empty() && !intersect(Asked.Kernels, Missing)))
      continue;
    const Evaluation *Answer = answerTo(Asked, Part);
    IsComplete &= Answer != nullptr;
    if (!Answer)
      continue;
    if (!Answer->Problem.empty())
      return {Picks, Problems[Text] = Answer->Problem};
    for (const KernelId &K : set_intersection(Missing, Asked.Kernels)) {
      Evaluation &Own = ByKernel[Keys[K]];
      auto IsOwn = [&](const auto &Item) { return Item.Id == K; };
      copy_if(Answer->Rebuilt, std::back_inserter(Own.Rebuilt), IsOwn);
      copy_if(Answer->Runs, std::back_inserter(Own.Runs), IsOwn);
    }
  }
  if (!IsComplete)
    return Untried;

  Evaluation Joined;
  for (const std::string &Key : make_second_range(Keys))
    if (auto Own = ByKernel.find(Key); Own != ByKernel.end()) {
      append_range(Joined.Rebuilt, Own->second.Rebuilt);
      append_range(Joined.Runs, Own->second.Runs);
    }
  return Of.Aim.assess(Of.Group, Picks, Joined);
}

Error runSearches(ArrayRef<Search *> Searches, Judge &By,
                  const Edits &Settled) {
  std::optional<unsigned> MaxBatches = By.maxBatches();
  std::vector<Search *> Unfinished = Searches;
  Batch Next{.Settled = Settled};
  for (unsigned Round = 0; Round != MaxBatches; ++Round) {
    std::vector<Search *> Askers;
    Next.Trials = Next.Likely = {};
    erase_if(Unfinished, [&](Search *S) {
      SearchPass Pass(*S, By);
      if (MaxBatches && Round != 0)
        combineGains(Pass);
      else
        S->Result = takeSteps(Pass);
      Edits Chosen = editsOf(S->Result.Chosen);
      if (Pass.Open.empty()) {
        append_range(Next.Settled, Chosen);
        return true;
      }
      if (!MaxBatches) {
        Next.Likely.push_back(Pass.Open.size() > 1 ? Pass.Open[1]
                                                   : Trial{Chosen});
        Pass.Open.resize(1);
      }
      append_range(Next.Trials, Pass.Open);
      Askers.resize(Next.Trials.size(), S);
      return false;
    });
    if (Askers.empty())
      break;
    auto Answers = By.evaluate(Next);
    if (!Answers)
      return Answers.takeError();
    for (auto [S, Asked, Answer] : zip_equal(Askers, Next.Trials, *Answers))
      S->Answers.push_back({std::move(Asked), std::move(Answer)});
  }
  // Batches also hold trials that the steps would pass over in hindsight.
  if (MaxBatches)
    for (Search *S : Searches)
      S->Result = bestOfAnswers(*S);
  return Error::success();
}

AssessedTrials assessAnswers(const Search &Known) {
  std::map<std::string, const Candidate *> Offered = Known.Group.byIdentity();
  AssessedTrials All;
  for (const EvaluatedTrial &T : Known.Answers) {
    Candidates Set;
    for (const std::string &Fix : T.Asked.Fixes)
      if (Offered.contains(Fix))
        Set.push_back(Offered[Fix]);
    if (Set.size() != T.Asked.Fixes.size())
      continue;
    Cluster Part = Known.Group;
    erase_if(Part.Measured,
             [&](auto &K) { return !T.Asked.Kernels.contains(K.Id); });
    Assessment Found = T.Answer.Problem.empty()
                           ? Known.Aim.assess(Part, Part.picksOf(Set), T.Answer)
                           : Assessment{.Flaw = T.Answer.Problem};
    if (!Found.wins() && Found.Flaw.empty())
      Found.Flaw = Known.Aim.whyNoGain(Part, *Set[0]);
    All.emplace_back(std::move(Found), &T);
  }
  return All;
}

SearchResult bestOfAnswers(const Search &Known) {
  std::map<std::string, const Candidate *> Offered = Known.Group.byIdentity();
  SearchResult Result;
  auto Lose = [&](const EvaluatedTrial &T, const std::string &Reason) {
    bool IsAlone = T.Asked.Fixes.size() == 1;
    for (const std::string &Fix : T.Asked.Fixes)
      if (IsAlone && T.Answer.Problem.empty())
        Result.Losses[Offered[Fix]] = Reason;
      else
        Result.Losses.try_emplace(
            Offered[Fix], (IsAlone ? "" : "together with others, ") + Reason);
  };

  AssessedTrials Winning;
  for (auto &[Found, T] : assessAnswers(Known))
    if (Found.wins())
      Winning.emplace_back(std::move(Found), T);
    else
      Lose(*T, Found.Flaw);
  stable_sort(Winning,
              [](auto &A, auto &B) { return A.first.Change < B.first.Change; });

  KernelIds Taken;
  for (const auto &[Found, T] : Winning) {
    if (intersect(T->Asked.Kernels, Taken)) {
      Lose(*T, "another fix does better" +
                   (Found.Gain.empty() ? "" : " than its " + Found.Gain));
      continue;
    }
    Taken.insert(T->Asked.Kernels.begin(), T->Asked.Kernels.end());
    append_range(Result.Chosen, present(Found.Picks));
  }
  return Result;
}

} // namespace regfix
