//===- ReferenceReads.cpp - Values read through a reference ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/ReferenceReads.h"
#include "regfix/Analysis/Effects.h"

namespace regfix {

/// Whether \p Site takes \p Argument by const reference, and only reads it or
/// returns it.
static bool onlyReads(const Call &Site, const Stmt *Argument, const Program &P,
                      unsigned Depth);

/// With \p MayReturn, the reference may leave the function as its result.
static bool endsInRead(const Site &At, bool MayReturn, const Program &P,
                       unsigned Depth) {
  constexpr unsigned MostCalls = 4;
  const Body &B = P.body(At.In);
  const Stmt *Inner = At.E;
  for (const Stmt *User; (User = B.parent(Inner)); Inner = User) {
    const auto *Cast = dyn_cast<ImplicitCastExpr>(User);
    const auto *Choice = dyn_cast<ConditionalOperator>(User);
    if (Cast && Cast->getCastKind() == CK_LValueToRValue)
      return true;
    if (isa<ReturnStmt>(User))
      return MayReturn;
    if (isa<ParenExpr, ExprWithCleanups>(User) ||
        (Cast && Cast->getCastKind() == CK_NoOp) ||
        (Choice && Choice->getCond() != Inner))
      continue;
    auto Site = llvm::find_if(B.Calls, [&](auto &C) { return C.E == User; });
    if (Site == B.Calls.end() || !isa<CallExpr>(User) || Depth == MostCalls ||
        !onlyReads(*Site, Inner, P, Depth + 1))
      return false;
    if (!Site->Callee->getReturnType()->isReferenceType())
      return true;
  }
  return false;
}

static bool onlyReads(const Call &Site, const Stmt *Argument, const Program &P,
                      unsigned Depth) {
  const FunctionDecl *F = Site.Callee, *Written = writtenAs(F);
  size_t Index =
      llvm::find(Site.arguments(), Argument) - Site.arguments().begin();
  if (Index >= F->getNumParams() ||
      Written->getNumParams() != F->getNumParams() || P.body(F).Broken)
    return false;
  // Another overload, or a forwarding reference, would treat a copy otherwise.
  QualType T = Written->getParamDecl(Index)->getType();
  bool IsKnown = llvm::is_contained({"min", "max", "clamp"}, libraryName(F, P));
  if (!T->isLValueReferenceType() || !T->getPointeeType().isConstQualified())
    return false;
  if (!P.source().isProjectCode(F->getLocation()))
    return IsKnown && F->getNumParams() == (F->getName() == "clamp" ? 3 : 2) &&
           llvm::all_of(Site.arguments(),
                        [&](const Expr *E) { return isPure(E, P); });
  auto Overloads =
      F->getDeclContext()->getRedeclContext()->lookup(F->getDeclName());
  return Overloads.isSingleResult() && isPure(Site.E, P) &&
         llvm::all_of(
             P.referencesTo(F->getParamDecl(Index)), [&](const Reference &Ref) {
               return Ref.In == F && endsInRead({Ref.E, F}, true, P, Depth);
             });
}

bool isReadThroughReference(const Site &LValue, const Program &P) {
  return LValue.E->getType()->isArithmeticType() &&
         !LValue.E->refersToBitField() &&
         endsInRead(LValue, /*MayReturn=*/false, P, 0);
}

} // namespace regfix
