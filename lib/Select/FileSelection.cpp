//===- FileSelection.cpp - The fixes that one file wants ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Select/FileSelection.h"
#include "Clusters.h"
#include "regfix/Frame/FindingCosts.h"

using namespace llvm;

namespace regfix {

/// Findings of one file that are tried in one round; the costliest go first.
constexpr size_t MaxGoals = 256;

bool concernsOtherFiles(const Fix &Change, StringRef File) {
  return any_of(Change.Closed, [](auto &S) { return S.Linkable; }) ||
         any_of(Change.edits(), [&](auto &Made) { return Made.File != File; });
}

std::string identityOutside(StringRef File, const Fix &Change) {
  std::set<std::string> Steps;
  for (const Step &S : Change.Steps)
    if (!S.Changes.empty() && S.Anchor.File != File)
      Steps.insert(S.identity());
  return join(Steps, " ");
}

std::string reasonForBan(const Fix &Change, StringRef File,
                         const Bans &Banned) {
  if (!Banned.empty())
    for (const std::string &Key :
         {Change.identity(), identityOutside(File, Change)})
      if (auto Ban = Banned.find(Key); Ban != Banned.end())
        return Ban->second;
  return "";
}

FileSelection::FileSelection(RebuildableFile &File, FileAnalysis Analysed,
                             const SelectionOptions &Options,
                             std::set<std::string> Exhausted)
    : File(File), Measured(std::move(Analysed.Measured)),
      Remarks(std::move(Analysed.Remarks)), Options(Options),
      Exhausted(std::move(Exhausted)) {
  for (Finding &Found : Analysed.Findings) {
    auto Bytes = isMeasured(Options.Mode) ? measuredCost(Found, Measured) : 0;
    if (Bytes || !needsMeasuredCost(Found))
      Entries.push_back({std::move(Found), Bytes});
  }
  for (const Entry &E : Entries)
    if (E.Bytes && any_of(E.Found.Fixes, [&](const Fix &Change) {
          return !(Change.Needs & ~Options.Allowed);
        }))
      Fixable.push_back(&E.Found);
}

std::vector<Candidate> FileSelection::alternativesFor(Entry &E,
                                                      const Bans &Banned) {
  std::vector<Candidate> All;
  auto Add = [&](Fix Change) {
    if (Change.Steps.empty() || any_of(All, [&](const Candidate &C) {
          return C.Change.edits() == Change.edits();
        }))
      return;
    std::string Reason = reasonForBan(Change, File.path(), Banned);
    if (Reason.empty())
      Reason = File.refusalOf(Change);
    if (Options.IsLaunched && none_of(E.Found.Kernels, Options.IsLaunched))
      Reason = "no launch reached it";
    if (Reason.empty() && Change.has(UsesSharedMemory) &&
        !(Options.Allowed & AllowTuning) && !timesLaunches(Options.Mode))
      Reason = futilityOfSharing(E.Found, Fixable, Measured);
    if (Reason.empty())
      return All.push_back({&E.Found, std::move(Change)});
    E.Rejections.push_back(
        format("cannot {0}: {1}", Change.Description, Reason));
  };

  for (const Fix &Change : E.Found.Fixes) {
    if (!Change.has(NeedsTiming) && !isWorthTrying(Change, E.Found, Measured))
      continue;
    if (unsigned Missing = Change.Needs & ~Options.Allowed) {
      if (!std::exchange(E.NeedsPermission, true))
        E.Rejections.push_back(format("with --allow={0}, it would try to {1}",
                                      permissionNames(Missing),
                                      Change.Description));
    } else if (!isMeasured(Options.Mode) || Change.has(NeedsTiming) ||
               (!E.Bytes && Change.has(IsCleanup))) {
      Add(Change);
    } else if (E.Bytes) {
      Fix Short = trimmed(Change, E.Found, Measured);
      Add(Short.Steps.empty() ? Change : Short);
    }
  }
  return All;
}

void FileSelection::addTuning(Entry &E, const Bans &Banned,
                              std::vector<Goal> &To) {
  if (!Options.IsHot || none_of(E.Found.Kernels, Options.IsHot))
    return;
  // Of the caps, only the nearest below what the kernels take are worth a
  // build.
  constexpr unsigned MostCaps = 3;
  unsigned Registers = 0, Caps = 0;
  for (const Kernel &K : Measured)
    if (E.Found.Kernels.contains(K.Id))
      Registers = std::max(Registers, K.Cost.Registers);
  Goal Tuning{.Kernels = E.Found.Kernels};
  for (Candidate &C : alternativesFor(E, Banned))
    if (unsigned Cap = C.Change.RegisterCap;
        Cap == 0 || (Cap < Registers && Caps++ < MostCaps))
      Tuning.Alternatives.push_back(std::move(C));
  if (!Tuning.Alternatives.empty())
    To.push_back(std::move(Tuning));
}

void FileSelection::formGoals(const Bans &Banned) {
  Goals.clear();
  std::vector<Goal> Tunings;
  std::map<Location, size_t> ByObject;
  std::map<std::string, size_t> ByFix;
  for (Entry &E : Entries) {
    E.Rejections.clear();
    E.NeedsPermission = false;
    if (LessTime && isTuning(E.Found))
      addTuning(E, Banned, Tunings);
    if (!triesFixes(Options.Mode) || isTuning(E.Found) ||
        (!E.Bytes && !Options.AcceptNoWorse))
      continue;
    std::vector<Candidate> Alternatives = alternativesFor(E, Banned);
    if (Alternatives.empty())
      continue;
    size_t Index = Goals.size();
    for (const Location &Object : objectsOf(E.Found))
      Index = ByObject.try_emplace(Object, Index).first->second;
    // Several findings may share one fix.
    auto [Same, IsNew] =
        ByFix.try_emplace(Alternatives[0].Change.identity(), Index);
    if (!IsNew && objectsOf(E.Found).empty()) {
      Goal &Shared = Goals[Same->second];
      Shared.Kernels.insert(E.Found.Kernels.begin(), E.Found.Kernels.end());
      Shared.Neutral &= !E.Bytes;
      continue;
    }
    if (Index == Goals.size())
      Goals.push_back({{}, E.Found.Kernels, E.Bytes.value_or(0), !E.Bytes});
    std::ranges::move(Alternatives,
                      std::back_inserter(Goals[Index].Alternatives));
  }
  for (Goal &G : Goals)
    stable_sort(G.Alternatives, [](const Candidate &A, const Candidate &B) {
      return std::tie(A.Change.Needs, A.Change.Rank) <
             std::tie(B.Change.Needs, B.Change.Rank);
    });
  auto Order = [](const Goal &G) {
    return std::tuple(G.Neutral, G.has(SharesSlot),
                      G.Alternatives[0].Change.Needs, ~G.Bytes);
  };
  stable_sort(Goals, [&](auto &A, auto &B) { return Order(A) < Order(B); });
  if (Goals.size() > MaxGoals && isMeasured(Options.Mode)) {
    Remarks.push_back({{File.path()},
                       format("tried only the first {0} of {1} candidates, the "
                              "limit for one round",
                              MaxGoals, Goals.size())});
    Goals.resize(MaxGoals);
  }
  std::ranges::move(Tunings, std::back_inserter(Goals));
}

void FileSelection::choose(Bans Banned) {
  Banned.insert(RefusedByOthers.begin(), RefusedByOthers.end());
  formGoals(Banned);
  Losses.clear();
  if (!isMeasured(Options.Mode)) {
    Chosen = firstChoices(Goals);
    return;
  }
  SearchResult Result;
  if (Timed) {
    Timed->Group = clusterOf(
        {pointer_iterator(Goals.begin()), pointer_iterator(Goals.end())},
        Measured);
    Result = bestOfAnswers(*Timed);
  } else {
    NewlyExhausted.clear();
    Result = searchByFigures(Goals, Measured, File, Options.HasTime, Exhausted,
                             NewlyExhausted);
  }
  Chosen = std::move(Result.Chosen);
  Losses = std::move(Result.Losses);
  if (Result.HitLimit)
    Remarks.push_back({{File.path()},
                       Options.HasTime
                           ? "stopped the search for want of time"
                           : format("stopped the search at the limit of {0} "
                                    "rebuilds for one round",
                                    trialLimit(Measured))});
}

Search &FileSelection::startTimedSearch() {
  // A replay takes another result for a fault, so it gets only proved fixes.
  auto AskOtherFiles = [&](bool OfTunings) {
    size_t Known = RefusedByOthers.size();
    for (const Goal &G : Goals)
      for (const Candidate &C : G.Alternatives)
        if (G.has(NeedsTiming) == OfTunings)
          if (std::string Reason = File.refusalByOthers(C.Change);
              !Reason.empty())
            RefusedByOthers[C.Change.identity()] = Reason;
    return RefusedByOthers.size() != Known;
  };
  if (AskOtherFiles(/*OfTunings=*/false))
    choose({});
  LessTime.emplace(Options.Allowed, Chosen);
  Timed.emplace(Search{
      .Aim = *LessTime, .Unit = File.index(), .Seed = identitiesOf(Chosen)});
  // A refused cap makes room for the next one.
  do
    choose({});
  while (AskOtherFiles(/*OfTunings=*/true));
  return *Timed;
}

std::vector<Outcome> FileSelection::verdicts(const Edits &Made) const {
  std::map<const Finding *, Outcome> Tried;
  std::set<Edit> Applied(Made.begin(), Made.end());
  auto WasMade = [&](const Fix &Change) {
    return all_of(Change.edits(), [&](auto &E) { return Applied.contains(E); });
  };
  for (const Goal &G : Goals) {
    // One alternative may have all edits of another, and more.
    auto Winner = G.Alternatives.end();
    for (auto C = G.Alternatives.begin(); C != G.Alternatives.end(); ++C)
      if (WasMade(C->Change) &&
          (Winner == G.Alternatives.end() ||
           (is_contained(Chosen, &*C) && C->Change.has(AllowsMoreRegisters))))
        Winner = C;
    for (const Candidate &C : G.Alternatives) {
      Outcome &O =
          Tried[Winner == G.Alternatives.end() ? C.From : Winner->From];
      if (auto Loss = Losses.find(&C); Loss != Losses.end() && &C != &*Winner)
        O.Rejections.push_back(format("tried to {0}, but {1}",
                                      C.Change.Description, Loss->second));
    }
    if (Winner != G.Alternatives.end())
      Tried[Winner->From].setFixed(Winner->Change);
  }

  std::vector<Outcome> All;
  for (const Entry &E : Entries) {
    Outcome &O = All.emplace_back(std::move(Tried[&E.Found]));
    O.Found = E.Found;

    append_range(O.Rejections, E.Rejections);
    for (const Fix &Change : E.Found.Fixes)
      if (O.Result != Verdict::Fixed && WasMade(Change))
        O.setFixed(Change);
    // The report lists all trials; here they would bury the one that won.
    if (isTuning(E.Found))
      O.Rejections.clear();
    if (O.Result == Verdict::Fixed || !E.Bytes)
      continue;
    O.Result = E.NeedsPermission ? Verdict::NotAllowed : Verdict::NotFixed;
    if (!E.Found.Refusal.empty() && E.Found.Fixes.empty())
      O.Rejections.push_back("no fix: " + E.Found.Refusal +
                             (E.Found.IsRefusedForProofGap
                                  ? "; --allow=unproved tries it all the same"
                                  : ""));
  }
  return All;
}

/// Whether the unfixed \p Found still costs something after the round.
static bool stillCosts(const Finding &Found, const Kernels &Measured,
                       ArrayRef<Outcome> Siblings, ArrayRef<Comparison> Pairs) {
  if (!objectsOf(Found).empty() && any_of(Siblings, [&](const Outcome &O) {
        return O.Result == Verdict::Fixed &&
               is_contained(objectsOf(O.Found), Found.Subjects.front());
      }))
    return false;
  if (outlastsFrame(Found) || Pairs.empty())
    return true;
  return any_of(zip(Measured, Pairs), [&](const auto &Pair) {
    auto &[K, C] = Pair;
    return Found.Kernels.contains(K.Id) && C.After.Frame != 0;
  });
}

std::vector<Outcome> FileSelection::outcomes(const Edits &Made,
                                             const Kernels &Rebuilt) const {
  auto Pairs = expectedToOptional(compare(Measured, Rebuilt))
                   .value_or(std::vector<Comparison>());
  std::vector<Outcome> All = verdicts(Made);
  erase_if(All, [](const Outcome &O) {
    return isTuning(O.Found) && O.Result != Verdict::Fixed;
  });
  for (Outcome &O : All) {
    if (O.Result == Verdict::Fixed) {
      for (auto [K, Pair] : zip(Measured, Pairs))
        if (O.Found.Kernels.contains(K.Id))
          O.Rebuilt.push_back(Pair);
      continue;
    }
    // A guess that the rebuild did not bear out is no news.
    bool Disproved =
        O.Result == Verdict::NotFixed && isRefutedByLostFix(O.Found);
    if (isMeasured(Options.Mode) &&
        (Disproved || !stillCosts(O.Found, Measured, All, Pairs)))
      O.Result = Verdict::NoEffect;
  }
  return All;
}

} // namespace regfix
