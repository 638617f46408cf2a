//===- ProbeList.cpp - The probes of one parse ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProbeList.h"
#include "clang/AST/ASTLambda.h"

namespace regfix {

ProbeList::Entry &ProbeList::merge(SourceLocation Where, const FunctionDecl *In,
                                   const Probe &New) {
  Location Place = Text.locate(Where);
  // In `a[i].b[j]`, two subscripts start at one place, and a local's members
  // share its own.
  std::string Part =
      llvm::is_contained({ProbeKind::Bounds, ProbeKind::Fill}, New.Kind)
          ? New.Name
          : "";
  auto [Known, IsNew] = Entries.try_emplace({New.Kind, Place, Part});
  Entry &E = Known->second;
  if (IsNew) {
    E.Merged = New;
    E.Merged.Where = Place;
    E.Merged.Routine = nameOf(In);
  }
  Probe &Merged = E.Merged;
  E.ProposedIn.insert(In);
  Merged.KernelSymbols.merge(kernelsRunning(In, P));
  Merged.Symbols.insert(New.Symbols.begin(), New.Symbols.end());
  if (Merged.Name.empty())
    Merged.Name = New.Name;
  if (Merged.Notes.empty())
    Merged.Notes = New.Notes;
  if (Merged.Repairs.empty())
    Merged.Repairs = New.Repairs;
  if (Merged.ValueType != New.ValueType ||
      Merged.ValueBytes != New.ValueBytes) {
    Merged.ValueType = 0;
    Merged.ValueBytes = 0;
  }
  return E;
}

void ProbeList::propose(SourceLocation Where, const FunctionDecl *In, Probe New,
                        Need How) {
  Entry &E = merge(Where, In, New);
  E.IsWanted |= How == Wanted;
  E.IsRejected |= New.Changes.empty() || New.Changes != E.Merged.Changes;
}

void ProbeList::add(SourceLocation Where, const FunctionDecl *In, Probe New) {
  Entry &E = merge(Where, In, New);
  E.IsWanted = true;
  E.ProposedIn.insert_range(P.instantiations(In));
  for (Edit &Change : New.Changes)
    if (!llvm::is_contained(E.Merged.Changes, Change))
      E.Merged.Changes.push_back(std::move(Change));
}

bool ProbeList::isAgreedOn(const Entry &E) const {
  return !E.IsRejected &&
         llvm::all_of(P.instantiations(E.ProposedIn.front()), [&](auto *F) {
           return E.ProposedIn.contains(F) || P.discards(F, E.Merged.Where);
         });
}

std::vector<Probe> ProbeList::finish() {
  std::set<std::pair<ProbeKind, Location>> Warnings;
  for (const Hazard &H : findHazards(P))
    if (H.ShownBy && !H.DependsOnData)
      Warnings.emplace(*H.ShownBy, Text.locate(H.Where));

  std::vector<Probe> All;
  unsigned Numbered = 0;
  for (Entry &E : llvm::make_second_range(Entries)) {
    if (!E.IsWanted || !isAgreedOn(E))
      continue;
    Probe &Done = All.emplace_back(std::move(E.Merged));
    Done.IsHazard = Warnings.contains({Done.Kind, Done.Where});
    if (Done.Kind != ProbeKind::Bounds && Done.Kind != ProbeKind::Alignment)
      continue;
    Done.Number = ++Numbered;
    for (Edit &Change : Done.Changes)
      if (size_t At = Change.Text.find(NumberMark); At != std::string::npos)
        Change.Text.replace(At, NumberMark.size(), std::to_string(Done.Number));
  }
  return All;
}

Edits wrap(const Span &S, StringRef Before, StringRef After, Layer Position) {
  // At one offset, short spans close first and long ones open first.
  constexpr int Layers = 4, Limit = 1 << 30;
  int Size =
      (static_cast<int>(S.End - S.Begin) * Layers) + static_cast<int>(Position);
  return {{S.File, S.Begin, 0, Limit - Size, " " + Before.str()},
          {S.File, S.End, 0, Size - Limit, After.str()}};
}

bool mayBeConstantEvaluated(const FunctionDecl *F, const Program &P) {
  if (!isLambdaCallOperator(F))
    return F->isConstexpr();
  // A lambda is constexpr whenever it can be, so its calls have to tell.
  return F->isConstexpr() && llvm::any_of(P.callsTo(F), [&](const Call &C) {
           return !C.Caller ||
                  (C.Caller->isConstexpr() && !isLambdaCallOperator(C.Caller) &&
                   P.isOwn(C.Caller)) ||
                  (!C.E->getType()->isVoidType() &&
                   C.E->isCXX11ConstantExpr(P.context()));
         });
}

void setRepair(Probe &To, const Rewrite &Change) {
  if (!Change.refused() && !Change.empty())
    To.Repairs = {Change.fix()};
}

std::vector<Probe> findProbes(const Program &P, const BuildTraits &Traits) {
  ProbeList List(P, Traits);
  for (auto *Add :
       {addFillProbes, addBoundsProbes, addAlignmentProbes,
        addWarpBarrierProbes, addCarryChainProbes, addRoutineProbes})
    Add(List);
  return List.finish();
}

} // namespace regfix
