//===- Proposal.cpp - What one file would like to change ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Proposal.h"
#include "SlotNames.h"
#include "Vetting.h"
#include <future>

using namespace llvm;

namespace regfix {

Error Proposal::load() {
  if (Error E = Shop.prepare(U))
    return E;
  std::future<Expected<Kernels>> Building;
  if (Shop.Options.Measure)
    Building = std::async(std::launch::async,
                          [&] { return Shop.measure(U, Sources); });
  std::string Unparsed =
      toString(Shop.deviceViews(U, Sources).moveInto(Parsed));
  if (Building.valid())
    if (Error E = Building.get().moveInto(Measured))
      return E;
  if (!Unparsed.empty() && !Shop.Options.Measure)
    return fail("{0}", Unparsed);
  if (!Unparsed.empty())
    Remarks.push_back({{U.file()}, "skipped the names and fixes: " + Unparsed});

  for (const View &V : Parsed)
    if (!V.Errors.empty() && Remarks.empty())
      Remarks.push_back(
          {V.Errors.front().Where,
           format("skipped the fixes that depend on code that Clang cannot "
                  "parse ({0}, the first here: {1})",
                  counted(V.Errors.size(), "error"),
                  V.Errors.front().Message)});
  nameSlots(Measured, Parsed);
  collectFindings();
  return Error::success();
}

void Proposal::collectFindings() {
  std::set<std::pair<std::string, Location>> Listed;
  for (View &V : Parsed)
    for (Finding &Found : V.Findings)
      if (Listed.insert({Found.Check, Found.Where}).second &&
          !isSuppressed(Found.Check, Found.Where,
                        Sources.text(Found.Where.File))) {
        auto Bytes = Shop.Options.Measure ? measuredCost(Found, Measured) : 0;
        // Every kernel is a suspect for spills, so that is no pattern.
        if (Bytes || Found.Check != "regfix-register-spill")
          Entries.push_back({std::move(Found), Bytes});
      }
  for (const Entry &E : Entries)
    if (E.Bytes && any_of(E.Found.Fixes, [&](const Fix &Change) {
          return !(Change.Needs & ~Shop.Options.Allowed);
        }))
      Fixable.push_back(&E.Found);
}

std::vector<Candidate> Proposal::alternativesFor(Entry &E, const Bans &Banned) {
  std::vector<Candidate> All;
  auto Add = [&](Fix Change) {
    if (Change.Steps.empty() || any_of(All, [&](const Candidate &C) {
          return C.Change.edits() == Change.edits();
        }))
      return;
    if (!AllConfigurations)
      AllConfigurations = expectedToOptional(Shop.allViews(U, Sources));
    auto Ban = Banned.find(Change.identity());
    std::string Reason = Ban != Banned.end() ? Ban->second
                         : !AllConfigurations
                             ? "the host's side of the file cannot be parsed"
                             : uneditable(Change, U, Shop, Sources);
    if (Reason.empty())
      Reason = disagreement(Change, *AllConfigurations);
    if (Reason.empty() && Change.Pays == Price::SharedMemory &&
        !(Shop.Options.Allowed & AllowTuning))
      Reason = futilityOfSharing(E.Found, Fixable, Measured);
    if (Reason.empty())
      return All.push_back({&E.Found, std::move(Change)});
    E.Rejections.push_back(
        format("cannot {0}: {1}", Change.Description, Reason));
  };

  for (const Fix &Change : E.Found.Fixes) {
    if (unsigned Missing = Change.Needs & ~Shop.Options.Allowed) {
      if (!std::exchange(E.NeedsPermission, true))
        E.Rejections.push_back(format("with --allow={0}, it would try to {1}",
                                      permissionNames(Missing),
                                      Change.Description));
    } else if (!Shop.Options.Measure || (!E.Bytes && Change.Rank == 0)) {
      Add(Change);
    } else if (E.Bytes) {
      Fix Short = trimmed(Change, E.Found, Measured);
      Add(Short.Steps.empty() ? Change : Short);
    }
  }
  return All;
}

void Proposal::formGoals(const Bans &Banned) {
  Goals.clear();
  std::map<Location, size_t> ByObject;
  std::map<std::string, size_t> ByFix;
  for (Entry &E : Entries) {
    E.Rejections.clear();
    E.NeedsPermission = false;
    if (Shop.Options.ExplainOnly || (!E.Bytes && !Shop.Options.AcceptNoWorse))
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
  if (Goals.size() > MaxGoals && Shop.Options.Measure) {
    Remarks.push_back({{U.file()},
                       format("tried only the first {0} of {1} candidates, the "
                              "limit for one round",
                              MaxGoals, Goals.size())});
    Goals.resize(MaxGoals);
  }
}

void Proposal::choose(const Bans &Banned) {
  formGoals(Banned);
  Losses.clear();
  if (!Shop.Options.Measure) {
    Chosen = firstChoices(Goals);
    return;
  }
  SearchResult Result =
      search(Goals, Measured, Budget(U.Settings.Checks, Shop.Options.Allowed),
             U.Barren, [&](const Edits &Changes) -> Expected<Kernels> {
               auto Edited = Sources.with(Changes);
               if (!Edited)
                 return Edited.takeError();
               return Shop.measure(U, *Edited);
             });
  Chosen = std::move(Result.Chosen);
  Losses = std::move(Result.Losses);
  Barren = std::move(Result.Barren);
  if (Result.HitLimit)
    Remarks.push_back(
        {{U.file()},
         format("stopped the search at the limit of {0} rebuilds for one round",
                trialLimit(Measured))});
}

std::vector<Outcome> Proposal::outcomes(const Edits &Made) const {
  std::map<const Finding *, Outcome> Tried;
  std::set<Edit> Applied(Made.begin(), Made.end());
  auto WasMade = [&](const Fix &Change) {
    return all_of(Change.edits(), [&](auto &E) { return Applied.contains(E); });
  };
  for (const Goal &G : Goals) {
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
    }
  }

  std::vector<Outcome> All;
  for (const Entry &E : Entries) {
    Outcome &O = All.emplace_back(std::move(Tried[&E.Found]));
    O.Found = E.Found;
    O.IsError = U.Settings.AsErrors.contains(E.Found.Check);
    append_range(O.Rejections, E.Rejections);
    for (const Fix &Change : E.Found.Fixes)
      if (O.Result != Verdict::Fixed && WasMade(Change)) {
        O.Result = Verdict::Fixed;
        O.Remedy = Change.Description;
        O.Changes = Change.edits();
      }
    if (O.Result == Verdict::Fixed || !E.Bytes)
      continue;
    O.Result = E.NeedsPermission ? Verdict::NotAllowed : Verdict::NotFixed;
    if (!E.Found.Refusal.empty() && E.Found.Fixes.empty())
      O.Rejections.push_back("no fix: " + E.Found.Refusal);
  }
  return All;
}

} // namespace regfix
