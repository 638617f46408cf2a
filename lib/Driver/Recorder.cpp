//===- Recorder.cpp - Turns rounds into a report --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Recorder.h"
#include "FrameFindings.h"
#include "regfix/Analysis/Source.h"

using namespace llvm;

namespace regfix {

void Recorder::addOutcome(Outcome O, const Patch &Before) {
  // Later rounds see edited text, and matter only for what they fix.
  if (!Before.empty()) {
    if (O.Result != Verdict::Fixed)
      return;
    O.Found.Where = Before.original(O.Found.Where);
    for (Note &N : O.Found.Notes)
      N.Where = Before.original(N.Where);
    O.Changes.clear();
  }
  bool IsFrame = O.Found.Check == StackFrameCheck;
  auto [Known, IsNew] = Outcomes.try_emplace(
      {O.Found.Check, O.Found.Where, IsFrame ? O.Found.Message : ""}, O);
  if (O.Result > Known->second.Result)
    Known->second = std::move(O);
  else if (!IsNew && O.Result == Verdict::Fixed)
    append_range(Known->second.Rebuilt, O.Rebuilt);
}

void Recorder::addKernels(const Proposal &P) {
  const Unit &U = P.U;
  Original[&U] = {Result.Kernels.size(), P.Measured};
  Result.Files.insert(U.file());
  if (!is_contained(split(Result.Toolkit, ","), U.Tools.versionText()))
    Result.Toolkit +=
        (Result.Toolkit.empty() ? "" : ",") + U.Tools.versionText();
  for (Kernel K : P.Measured) {
    bool IsLibrary = U.Tools.owns(K.Where.File) ||
                     isVendoredLibrary(K.Where.File) ||
                     StringRef(K.Name).starts_with("cub::") ||
                     StringRef(K.Name).starts_with("thrust::");
    if (!K.Where)
      K.Where = {U.file(), 1, 1};
    IsLibrary &= !Shop.Options.ShowLibraryKernels;
    Result.Kernels.push_back({U.file(), K, std::nullopt, IsLibrary});
    if (!K.Unverified.empty() && K.Cost.Frame == 0 && !IsLibrary)
      Result.Remarks.push_back(
          {K.Where,
           format("kernel '{0}' is not verified: {1}", K.Name, K.Unverified)});
    if (K.Cost.Frame == 0 || IsLibrary ||
        !U.Settings.Checks.Enabled.contains(StackFrameCheck.str()) ||
        isSuppressed(StackFrameCheck, K.Where,
                     Result.Changes.base().text(K.Where.File)))
      continue;
    addOutcome({.Found = frameFinding(K),
                .Result = Verdict::NotFixed,
                .IsError = U.Settings.AsErrors.contains(StackFrameCheck.str())},
               Patch(Result.Changes.base()));
  }
}

/// The kernels that an unfixed finding still costs something.
static bool stillCosts(const Finding &Found, const Proposal &P,
                       ArrayRef<Outcome> Siblings, ArrayRef<Comparison> Pairs) {
  if (Found.Shows == Symptom::Object && any_of(Siblings, [&](const Outcome &O) {
        return O.Result == Verdict::Fixed && O.Found.Shows == Symptom::Object &&
               is_contained(O.Found.Subjects, Found.Subjects.front());
      }))
    return false;
  if (Found.Shows == Symptom::Loads || Pairs.empty())
    return true;
  return any_of(zip(P.Measured, Pairs), [&](const auto &Pair) {
    auto &[K, C] = Pair;
    return Found.Kernels.contains(K.BaseName) && C.After.Frame != 0;
  });
}

void Recorder::add(const Round &Done, const Patch &Before, const Patch &After) {
  for (const auto &P : Done.Proposals) {
    if (!Original.contains(&P->U))
      addKernels(*P);
    for (Note Remark : P->Remarks) {
      Remark.Where = Before.original(Remark.Where);
      if (Before.empty() && !is_contained(Result.Remarks, Remark))
        Result.Remarks.push_back(Remark);
    }

    std::vector<Comparison> Pairs;
    if (Shop.Options.Measure && P->U.reads(Done.Made))
      if (auto Rebuilt = expectedToOptional(Shop.measure(P->U, After))) {
        Pairs = expectedToOptional(compare(P->Measured, *Rebuilt, [](auto &) {
                  return true;
                })).value_or(Pairs);
        auto &[First, Unedited] = Original[&P->U];
        for (auto [I, New] : enumerate(counterparts(Unedited, *Rebuilt)))
          if (New) {
            Result.Kernels[First + I].After = New->Cost;
            Result.Kernels[First + I].After->BlockSize =
                Unedited[I].Cost.BlockSize;
          }
      }

    std::vector<Outcome> All = P->outcomes(Done.Made);
    for (Outcome O : All) {
      for (auto [I, K] : enumerate(P->Measured)) {
        if (!O.Found.Kernels.contains(K.BaseName))
          continue;
        if (O.Result == Verdict::Fixed && !Pairs.empty())
          O.Rebuilt.push_back(Pairs[I]);
        if (O.Found.Check == "regfix-register-spill" && K.Cost.spills() != 0)
          append_range(O.Found.Notes, spillNotes(K, P->U.Command));
      }
      // A guess that the rebuild did not bear out is no news.
      bool Disproved =
          O.Found.Speculative && O.Result == Verdict::NotFixed &&
          is_contained({Symptom::Call, Symptom::Spill}, O.Found.Shows);
      if (O.Result != Verdict::Fixed && Shop.Options.Measure &&
          (Disproved || !stillCosts(O.Found, *P, All, Pairs)))
        O.Result = Verdict::NoEffect;
      addOutcome(std::move(O), Before);
    }
  }
}

void Recorder::finish() {
  // A frame goes with the findings of its kernel. Hot bytes count first, and
  // those of the trig slow path last.
  using Weight = std::tuple<uint64_t, uint64_t, uint64_t, std::string>;
  StringMap<Weight> Weights;
  for (const KernelOutcome &K : Result.Kernels) {
    uint64_t Hot = 0, Cold = 0;
    for (const Slot &S : K.Measured.Slots)
      if (S.Why != Cause::Trig && S.Why != Cause::Padding)
        (S.Hot ? Hot : Cold) += S.Bytes;
    Weight &W = Weights[K.Measured.BaseName];
    W = std::max(W, {Hot, Cold, K.Measured.Cost.Frame, K.Measured.BaseName});
  }
  std::vector<std::pair<Weight, Outcome *>> Ranked;
  for (auto &[Key, O] : Outcomes) {
    Weight Heaviest;
    for (const std::string &Kernel : O.Found.Kernels)
      Heaviest = std::max(Heaviest, Weights.lookup(Kernel));
    Ranked.emplace_back(Heaviest, &O);
  }
  stable_sort(Ranked, [](const auto &A, const auto &B) {
    auto Place = [](const Outcome *O) {
      return std::tuple(O->Found.Check != StackFrameCheck, O->Found.Where);
    };
    return A.first != B.first ? A.first > B.first
                              : Place(A.second) < Place(B.second);
  });
  for (auto &[W, O] : Ranked)
    Result.Outcomes.push_back(std::move(*O));
}

} // namespace regfix
