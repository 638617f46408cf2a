//===- CheckContext.cpp - What a check works with -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CheckContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetOperations.h"

namespace regfix {

Finding &CheckContext::report(SourceLocation Loc, const FunctionDecl *In,
                              Symptom Shows, std::string Message) {
  Location Where = Text.locate(Loc);
  Finding *&Known = ByPlace[Where];
  if (!Known)
    Known = &Findings.emplace_back(Finding{.Check = Check.Name.str(),
                                           .Traits = Check.Traits,
                                           .Where = Where,
                                           .Message = std::move(Message),
                                           .Shows = Shows,
                                           .Subjects = {Where}});
  if (In)
    Known->KernelSymbols.merge(kernelsRunning(In, P));
  return *Known;
}

void CheckContext::refuse(Finding &F, std::string Reason) {
  if (F.Refusal.empty())
    F.Refusal = std::move(Reason);
}

void CheckContext::prove(const Rewrite &Change) {
  if (!Change.refused())
    for (auto [S, In] : llvm::zip(Change.fix().Steps, Change.provedIn())) {
      ProvedIn[Change.fix().proofOf(S)].insert_range(In);
      for (const ClosedSymbol &Symbol : Change.fix().Closed)
        if (!Symbol.File.empty())
          Premises.insert({S.identity(), Symbol});
      if (Traits.AllowsUnproved)
        ProvedIn[S.unprovedIdentity()].insert_range(In);
    }
}

void CheckContext::offer(Finding &F, Rewrite Change) {
  if (!Change.refused() && overlap(Change.fix().edits()))
    Change.refuse(
        "its edits overlap, as subscripts nest or a macro repeats them");
  if (Change.refused()) {
    F.IsRefusedForProofGap |=
        F.Refusal.empty() && Change.isRefusedForProofGap();
    return refuse(F, Change.refusal());
  }
  Change.markIfUnproved();
  if (Change.empty())
    return;
  prove(Change);
  Change.declare(Check.FixTraits);
  Fix New = Change.fix();
  for (auto [S, In] : llvm::zip(New.Steps, Change.provedIn()))
    for (const FunctionDecl *Edited : In)
      llvm::set_union(S.KernelSymbols, kernelsRunningText(Edited));
  auto Same = llvm::find_if(F.Fixes, [&](const Fix &Known) {
    return Known.Description == New.Description;
  });
  if (Same == F.Fixes.end())
    return F.Fixes.push_back(std::move(New));
  // Another instantiation, which may keep other branches.
  Same->mergeConditions(New);
  for (Step &S : New.Steps)
    if (llvm::none_of(Same->Steps, [&](const Step &Known) {
          return Known.Anchor == S.Anchor && Known.Changes == S.Changes;
        }))
      Same->Steps.push_back(std::move(S));
}

const std::set<std::string> &
CheckContext::kernelsRunningText(const FunctionDecl *F) {
  auto [Known, IsNew] = KernelsByText.try_emplace(writtenAs(F));
  if (IsNew)
    for (const FunctionDecl *Instance : P.instantiations(F))
      Known->second.merge(kernelsRunning(Instance, P));
  return Known->second;
}

/// The other functions to which a macro gives the body of \p F.
static FunctionSet copiesOf(const FunctionDecl *F, const Program &P) {
  FunctionSet Copies;
  const SourceManager &SM = P.context().getSourceManager();
  const Stmt *Body = F->getBody();
  if (!Body || Body->getBeginLoc().isFileID())
    return Copies;
  for (const FunctionDecl *Other : P.functions())
    if (SourceLocation Start = Other->getBody()->getBeginLoc();
        Start != Body->getBeginLoc() &&
        SM.getFileLoc(Start) == SM.getFileLoc(Body->getBeginLoc()))
      Copies.insert(Other);
  return Copies;
}

bool CheckContext::isProvedEverywhere(const Step &S, const Fix &Of) {
  const FunctionSet &Proved = ProvedIn[Of.proofOf(S)];
  return llvm::all_of(Proved, [&](const FunctionDecl *F) {
    return llvm::all_of(P.instantiations(F),
                        [&](const FunctionDecl *Other) {
                          return Proved.contains(Other) ||
                                 P.discards(Other, S.Anchor);
                        }) &&
           llvm::set_is_subset(copiesOf(F, P), Proved);
  });
}

void CheckContext::finish(View &To) {
  std::set<std::string> Disputed;
  for (Finding &F : Findings) {
    llvm::erase_if(F.Fixes, [&](const Fix &Candidate) {
      bool Agreed = !overlap(Candidate.edits());
      for (const Step &S : Candidate.Steps)
        if (!isProvedEverywhere(S, Candidate)) {
          Agreed = false;
          Disputed.insert({S.identity(), S.unprovedIdentity()});
        }
      if (!Agreed)
        refuse(F, "no one edit is right for every instantiation of the "
                  "template");
      return !Agreed;
    });
    llvm::stable_sort(F.Fixes, [](const Fix &A, const Fix &B) {
      return std::tie(A.Needs, A.Rank) < std::tie(B.Needs, B.Rank);
    });
    To.Findings.push_back(std::move(F));
  }
  for (const auto &[Identity, Functions] : ProvedIn)
    if (!Disputed.contains(Identity))
      To.Proved.insert(Identity);
  To.Premises.merge(Premises);
}

} // namespace regfix
