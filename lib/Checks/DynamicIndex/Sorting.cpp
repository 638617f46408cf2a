//===- Sorting.cpp - A library's sort on a local array --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// std::sort(a, a + N);  ->  sort_items(a);
// The exchanges keep equal elements in order, which any sort is free to do.

#include "DynamicIndex.h"
#include "regfix/Analysis/LinearForm.h"

namespace regfix {

/// Whether \p E is `std::begin(V)`, for \p Name "begin".
static bool callsOn(const Expr *E, StringRef Name, const VarDecl *V,
                    const Program &P) {
  const auto *Site = dyn_cast<CallExpr>(E->IgnoreParenImpCasts());
  return Site && libraryName(Site->getDirectCallee(), P) == Name &&
         Site->getNumArgs() == 1 && namedVariable(Site->getArg(0)) == V;
}

/// Whether \p End lies just behind \p V, in every build.
static bool isEndOf(const Expr *End, const VarDecl *V, const Program &P) {
  const auto *Sum = dyn_cast<BinaryOperator>(End->IgnoreParenImpCasts());
  if (!Sum || Sum->getOpcode() != BO_Add || namedVariable(Sum->getLHS()) != V)
    return callsOn(End, "end", V, P);
  return isLengthOf(Sum->getRHS(), V, P);
}

Rewrite sortInRegisters(const VarDecl *V, const FunctionDecl *F,
                        CheckContext &C) {
  // The exchanges grow with the square of the length.
  constexpr uint64_t MostElements = 32;
  Rewrite R(C, "sort it by exchanges at constant indices", RankUnroll);
  const auto *Array = C.AST.getAsConstantArrayType(V->getType());
  if (!Array || Array->getZExtSize() > MostElements ||
      !isa<BuiltinType>(Array->getElementType().getCanonicalType()) ||
      Array->getElementType().hasQualifiers() ||
      C.P.variation().ofElementType(V) || F->isConstexpr())
    return R;
  for (const Call &Site : C.P.body(F).Calls) {
    ArrayRef<const Expr *> Ends = Site.arguments();
    if (libraryName(Site.Callee, C.P) != "sort" ||
        Site.Callee->getEnclosingNamespaceContext()->isTranslationUnit() ||
        Ends.size() != 2 ||
        (namedVariable(Ends[0]) != V && !callsOn(Ends[0], "begin", V, C.P)) ||
        !isEndOf(Ends[1], V, C.P))
      continue;
    R.step(Site.E->getBeginLoc(), F);
    R.requireIntact(F);
    R.declare(Unrolls);
    R.intend(V);
    Span Whole = R.span(Site.E);
    if (Site.E->getBeginLoc().isMacroID() || C.Text.text(Whole).contains('#'))
      R.refuse("the call that sorts it has a macro or a directive");
    // With the count, a later change to the array alone does not compile.
    const auto *Sum = dyn_cast<BinaryOperator>(Ends[1]->IgnoreParenImpCasts());
    R.replace(Whole, format("sort_items{0}({1})",
                            Sum ? "<" + R.operand(Sum->getRHS()) + ">" : "",
                            nameOf(V)));
    R.needHelper({"sort_items"}, F);
  }
  return R;
}

} // namespace regfix
