//===- FileSelection.cpp - The fixes that one file wants ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Select/FileSelection.h"
#include "regfix/Select/Trials.h"

using namespace llvm;

namespace regfix {

/// Findings of one file that are tried in one round; the costliest go first.
constexpr size_t MaxGoals = 256;

FileSelection::FileSelection(RebuildableFile &File, FileAnalysis Analysed,
                             const SelectionOptions &Options,
                             std::set<std::string> Exhausted)
    : File(File), Measured(std::move(Analysed.Measured)),
      Remarks(std::move(Analysed.Remarks)), Options(Options),
      Exhausted(std::move(Exhausted)) {
  for (Finding &Found : Analysed.Findings) {
    auto Bytes = Options.Measure ? measuredCost(Found, Measured) : 0;
    if (Bytes ||
        (!Found.Traits.DescribesSpills && Found.Shows != Symptom::Registers))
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
    auto Ban = Banned.find(Change.identity());
    std::string Reason =
        Ban != Banned.end() ? Ban->second : File.refusalOf(Change);
    if (Options.IsFixed && none_of(E.Found.Kernels, Options.IsFixed))
      Reason = "no launch reached it";
    if (Reason.empty() && Change.has(UsesSharedMemory) &&
        !(Options.Allowed & AllowTuning) && !Options.IsFixed)
      Reason = futilityOfSharing(E.Found, Fixable, Measured);
    if (Reason.empty())
      return All.push_back({&E.Found, std::move(Change)});
    E.Rejections.push_back(
        format("cannot {0}: {1}", Change.Description, Reason));
  };

  for (const Fix &Change : E.Found.Fixes) {
    if (E.Found.Shows == Symptom::Spill &&
        !raisesCap(Change, E.Found, Measured))
      continue;
    if (unsigned Missing = Change.Needs & ~Options.Allowed) {
      if (!std::exchange(E.NeedsPermission, true))
        E.Rejections.push_back(format("with --allow={0}, it would try to {1}",
                                      permissionNames(Missing),
                                      Change.Description));
    } else if (!Options.Measure || E.Found.Shows == Symptom::Time ||
               (!E.Bytes && Change.has(IsCleanup))) {
      Add(Change);
    } else if (E.Bytes) {
      Fix Short = trimmed(Change, E.Found, Measured);
      Add(Short.Steps.empty() ? Change : Short);
    }
  }
  return All;
}

void FileSelection::addTuning(Entry &E, const Bans &Banned) {
  if (Options.IsTuned && any_of(E.Found.Kernels, Options.IsTuned))
    Tunings.push_back(
        {alternativesFor(E, Banned), E.Found.Kernels, Symptom::Time});
}

void FileSelection::formGoals(const Bans &Banned) {
  Goals.clear();
  Tunings.clear();
  std::map<Location, size_t> ByObject;
  std::map<std::string, size_t> ByFix;
  for (Entry &E : Entries) {
    E.Rejections.clear();
    E.NeedsPermission = false;
    if (E.Found.Shows == Symptom::Time) {
      addTuning(E, Banned);
      continue;
    }
    if (Options.ExplainOnly || (!E.Bytes && !Options.AcceptNoWorse))
      continue;
    std::vector<Candidate> Alternatives = alternativesFor(E, Banned);
    if (Alternatives.empty())
      continue;
    size_t Index = Goals.size();
    if (E.Found.Shows == Symptom::Object)
      for (const Location &Object : E.Found.Subjects)
        Index = ByObject.try_emplace(Object, Index).first->second;
    // Several findings may share one fix.
    auto [Same, IsNew] =
        ByFix.try_emplace(Alternatives[0].Change.identity(), Index);
    if (!IsNew && E.Found.Shows != Symptom::Object) {
      Goal &Shared = Goals[Same->second];
      Shared.Kernels.insert(E.Found.Kernels.begin(), E.Found.Kernels.end());
      Shared.Neutral &= !E.Bytes;
      continue;
    }
    if (Index == Goals.size())
      Goals.push_back(
          {{}, E.Found.Kernels, E.Found.Shows, E.Bytes.value_or(0), !E.Bytes});
    std::ranges::move(Alternatives,
                      std::back_inserter(Goals[Index].Alternatives));
  }
  for (Goal &G : Goals)
    stable_sort(G.Alternatives, [](const Candidate &A, const Candidate &B) {
      return std::tie(A.Change.Needs, A.Change.Rank) <
             std::tie(B.Change.Needs, B.Change.Rank);
    });
  auto Order = [](const Goal &G) {
    return std::tuple(G.Neutral, G.Shows == Symptom::Trig,
                      G.Alternatives[0].Change.Needs, ~G.Bytes);
  };
  stable_sort(Goals, [&](auto &A, auto &B) { return Order(A) < Order(B); });
  if (Goals.size() > MaxGoals && Options.Measure) {
    Remarks.push_back({{File.path()},
                       format("tried only the first {0} of {1} candidates, the "
                              "limit for one round",
                              MaxGoals, Goals.size())});
    Goals.resize(MaxGoals);
  }
}

void FileSelection::choose(Bans Banned) {
  Banned.insert(RefusedByOthers.begin(), RefusedByOthers.end());
  formGoals(Banned);
  Losses.clear();
  if (!Options.Measure) {
    Chosen = firstChoices(Goals);
    return;
  }
  if (Trials) {
    Candidates Offered;
    for (const Goal &G : concat<const Goal>(Goals, Tunings))
      append_range(Offered, make_pointer_range(G.Alternatives));
    Chosen = chooseByTime(*Trials, Offered, Options.Allowed, Losses);
    return;
  }
  SearchResult Result =
      search(Goals, Measured, File, Exhausted, Options.HasTime);
  Chosen = std::move(Result.Chosen);
  Losses = std::move(Result.Losses);
  NewlyExhausted = std::move(Result.Exhausted);
  if (Result.HitLimit)
    Remarks.push_back({{File.path()},
                       Options.HasTime
                           ? "stopped the search for want of time"
                           : format("stopped the search at the limit of {0} "
                                    "rebuilds for one round",
                                    trialLimit(Measured))});
}

std::vector<ReplayTrial> FileSelection::proposeTrials() {
  // A replay takes another result for a fault, so it gets only proved fixes.
  for (const Goal &G : concat<const Goal>(Goals, Tunings))
    for (const Candidate &C : G.Alternatives)
      if (std::string Reason = File.refusalByOthers(C.Change); !Reason.empty())
        RefusedByOthers[C.Change.identity()] = Reason;
  if (!RefusedByOthers.empty())
    choose({});
  return regfix::proposeTrials(Goals, Chosen, Tunings, Measured);
}

std::vector<Outcome> FileSelection::verdicts(const Edits &Made) const {
  std::map<const Finding *, Outcome> Tried;
  std::set<Edit> Applied(Made.begin(), Made.end());
  auto WasMade = [&](const Fix &Change) {
    return all_of(Change.edits(), [&](auto &E) { return Applied.contains(E); });
  };
  for (const Goal &G : concat<const Goal>(Goals, Tunings)) {
    auto Winner = find_if(
        G.Alternatives, [&](const Candidate &C) { return WasMade(C.Change); });
    for (const Candidate &C : G.Alternatives) {
      Outcome &O =
          Tried[Winner == G.Alternatives.end() ? C.From : Winner->From];
      if (auto Loss = Losses.find(&C); Loss != Losses.end() && &C != &*Winner)
        O.Rejections.push_back(format("tried to {0}, but {1}",
                                      C.Change.Description, Loss->second));
    }
    if (Winner != G.Alternatives.end()) {
      Outcome &O = Tried[Winner->From];
      O.Result = Verdict::Fixed;
      O.Remedy = Winner->Change.Description;
      O.Changes = Winner->Change.edits();
      O.Assumptions = Winner->Change.Assumptions;
      O.ProofGaps = Winner->Change.ProofGaps;
    }
  }

  std::vector<Outcome> All;
  for (const Entry &E : Entries) {
    Outcome &O = All.emplace_back(std::move(Tried[&E.Found]));
    O.Found = E.Found;

    append_range(O.Rejections, E.Rejections);
    for (const Fix &Change : E.Found.Fixes)
      if (O.Result != Verdict::Fixed && WasMade(Change)) {
        O.Result = Verdict::Fixed;
        O.Remedy = Change.Description;
        O.Changes = Change.edits();
        O.Assumptions = Change.Assumptions;
        O.ProofGaps = Change.ProofGaps;
      }
    // The report lists all trials; here they would bury the one that won.
    if (E.Found.Shows == Symptom::Time)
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
  if (Found.Shows == Symptom::Object && any_of(Siblings, [&](const Outcome &O) {
        return O.Result == Verdict::Fixed && O.Found.Shows == Symptom::Object &&
               is_contained(O.Found.Subjects, Found.Subjects.front());
      }))
    return false;
  if (is_contained({Symptom::Loads, Symptom::Hazard, Symptom::Registers},
                   Found.Shows) ||
      Pairs.empty())
    return true;
  return any_of(zip(Measured, Pairs), [&](const auto &Pair) {
    auto &[K, C] = Pair;
    return Found.Kernels.contains(K.Id) && C.After.Frame != 0;
  });
}

std::vector<Outcome> FileSelection::outcomes(const Edits &Made,
                                             const Kernels &Rebuilt) const {
  auto Pairs = expectedToOptional(compare(Measured, Rebuilt, [](auto &) {
                 return true;
               })).value_or(std::vector<Comparison>());
  std::vector<Outcome> All = verdicts(Made);
  erase_if(All, [](const Outcome &O) {
    return O.Found.Shows == Symptom::Time && O.Result != Verdict::Fixed;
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
        O.Found.Speculative && O.Result == Verdict::NotFixed &&
        is_contained({Symptom::Call, Symptom::Spill, Symptom::Registers},
                     O.Found.Shows);
    if (Options.Measure &&
        (Disproved || !stillCosts(O.Found, Measured, All, Pairs)))
      O.Result = Verdict::NoEffect;
  }
  return All;
}

} // namespace regfix
