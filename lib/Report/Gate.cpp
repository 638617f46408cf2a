//===- Gate.cpp - What a gate holds, and what it says ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Report/Compare.h"

using namespace llvm;

namespace regfix {

Expected<Tolerance> Tolerance::parse(StringRef Text) {
  StringRef Number = Text;
  Tolerance Result{.IsPercent = Number.consume_back("%")};
  if (!to_integer(Number, Result.Amount, 10))
    return fail("a tolerance is a number or a percentage, such as 16 or 10%, "
                "not '{0}'",
                Text);
  return Result;
}

Error Gate::hold(StringRef Item) {
  auto [Name, Allowed] = Item.split(':');
  auto F = figureNamed(Name);
  if (!F)
    return F.takeError();
  Held.set(*F);
  return Name == Item ? Error::success()
                      : Tolerance::parse(Allowed).moveInto(Slack[*F]);
}

std::vector<SlotGrowth> grownSlots(const KernelPair &P) {
  std::vector<SlotGrowth> All;
  // A built file has no slots, though it has frames.
  if (!P.After || (P.Before && P.Before->Slots.empty() &&
                   P.Before->Values[FrameFigure] != 0U))
    return All;
  for (const auto &[Label, Bytes] : P.After->Slots) {
    SlotGrowth Growth{Label, 0, Bytes};
    if (P.Before && P.Before->Slots.contains(Label))
      Growth.Before = P.Before->Slots.at(Label);
    for (const Slot &S : reverse(P.After->Ledger))
      if (slotLabel(S) == Growth.Label)
        Growth.Source = &S;
    if (Growth.After > Growth.Before)
      All.push_back(std::move(Growth));
  }
  stable_sort(All, [](const SlotGrowth &A, const SlotGrowth &B) {
    return A.After - A.Before > B.After - B.Before;
  });
  return All;
}

static Finding growthFinding(const KernelPair &P, StringRef Verb) {
  const KernelTable::Row &Is = *P.After;
  Strings Changes;
  for (Figure F : AllFigures)
    if (Is.Values[F] && (P.Exceeded[F] || (StackFigures[F] &&
                                           (P.Exceeded & StackFigures).any())))
      Changes.push_back(format("{0} {1} -> {2}{3}", figureName(F),
                               P.Before ? P.Before->Values[F].value_or(0) : 0,
                               *Is.Values[F],
                               F == RegistersFigure   ? ""
                               : F == OccupancyFigure ? "%"
                                                      : " B"));
  Finding Found{.Check = BaselineCheck.str(),
                .Traits = {.AboutKernelBuild = true},
                .Where = Is.Where,
                .Message = format("kernel '{0}' {1} on {2}: {3}", Is.Name, Verb,
                                  Is.Arch, join(Changes, ", "))};
  for (const SlotGrowth &Growth : grownSlots(P)) {
    const Slot *S = Growth.Source;
    Found.Notes.push_back(
        {S && S->Where ? S->Where : Is.Where,
         format("'{0}' {1}grew from {2} to {3} B", Growth.Label,
                Growth.isGuess() ? "probably " : "", Growth.Before,
                Growth.After)});
    if (S && S->ForcedAt)
      Found.Notes.push_back({S->ForcedAt, "because " + S->Reason});
  }
  for (const Slot &S : Is.Ledger)
    if (S.Why == Cause::Spill && P.loss(SpillsFigure) > 0 && !S.Sites.empty())
      Found.Notes.push_back({S.Sites.front(), "this line spills most"});
  return Found;
}

std::vector<Outcome> gateFindings(const KernelComparison &C, StringRef Verb) {
  std::vector<Outcome> All;
  for (const KernelPair &P : ArrayRef(C.Pairs).take_front(C.Failed))
    All.push_back({.Found = growthFinding(P, Verb),
                   .Result = Verdict::NotFixed,
                   .IsError = true});
  return All;
}

} // namespace regfix
