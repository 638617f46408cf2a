//===- Accumulators.cpp - Locals that gather a sum or a product -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Accumulators.h"
#include "regfix/Analysis/FlowGraph.h"
#include "regfix/Analysis/Uses.h"

namespace regfix {

static std::optional<Identity> identityOfOperator(BinaryOperatorKind Op,
                                                  QualType T) {
  // An integer that counts down, as a budget does, starts above zero.
  if (llvm::is_contained({BO_Add, BO_Or, BO_Xor, BO_LOr}, Op) ||
      (Op == BO_Sub && T->isRealFloatingType()))
    return Identity::Zero;
  if (Op == BO_Mul || Op == BO_LAnd || (Op == BO_And && T->isBooleanType()))
    return Identity::One;
  return std::nullopt;
}

/// By their trees, since all of a macro's expansion has one text.
static bool isSameOperand(const Expr *A, const Expr *B, const Program &P) {
  llvm::FoldingSetNodeID OfA, OfB;
  A->IgnoreParens()->Profile(OfA, P.context(), /*Canonical=*/true);
  B->IgnoreParens()->Profile(OfB, P.context(), /*Canonical=*/true);
  return OfA == OfB;
}

/// Whether \p Value is \p Target, joined with others only by operations whose
/// identity is \p Wanted.
static bool accumulates(const Expr *Value, const Expr *Target, Identity Wanted,
                        const Program &P) {
  Value = Value->IgnoreParenImpCasts();
  if (const auto *Op = dyn_cast<BinaryOperator>(Value))
    return identityOfOperator(Op->getOpcode(), Target->getType()) == Wanted &&
           (accumulates(Op->getLHS(), Target, Wanted, P) ||
            (Op->getOpcode() != BO_Sub &&
             accumulates(Op->getRHS(), Target, Wanted, P)));
  if (const auto *C = dyn_cast<CallExpr>(Value);
      C && C->getDirectCallee() && C->getNumArgs() == 3)
    return Wanted == Identity::Zero &&
           llvm::is_contained({"fma", "fmaf", "__fma_rn", "__fmaf_rn"},
                              libraryName(C->getDirectCallee(), P)) &&
           accumulates(C->getArg(2), Target, Wanted, P);
  return isSameOperand(Value, Target, P);
}

static bool isUpdate(const Site &Write, Identity Wanted, const Program &P) {
  const Expr *Target = Write.E->IgnoreParens();
  const Stmt *User = P.body(Write.In).user(Write.E);
  if (const auto *Step = dyn_cast_or_null<UnaryOperator>(User))
    return Wanted == Identity::Zero && Step->isIncrementOp();
  const auto *Op = dyn_cast_or_null<BinaryOperator>(User);
  if (!Op || !Op->isAssignmentOp())
    return false;
  if (!Op->isCompoundAssignmentOp())
    return accumulates(Op->getRHS(), Target, Wanted, P);
  return identityOfOperator(
             BinaryOperator::getOpForCompoundAssignment(Op->getOpcode()),
             Target->getType()) == Wanted;
}

static bool startsWithUpdates(const VarDecl *V, Identity Wanted,
                              const Program &P) {
  const Uses &All = usesOf(V, P);
  const FunctionDecl *Owner = ownerOf(V);
  std::vector<Uses::Access> Others;
  // In the owner: the updates, and the calls that may hold one.
  std::vector<const Expr *> Updates;
  for (const Uses::Access &A : All.Accesses) {
    if (!A.Writes || !isUpdate(A, Wanted, P)) {
      Others.push_back(A);
    } else if (A.In == Owner) {
      Updates.push_back(A.E);
    } else {
      for (const Call &C : All.Calls)
        if (C.Caller == Owner && P.reachableFrom(C.Callee).contains(A.In))
          Updates.push_back(C.E);
    }
  }
  return All.Escapes.empty() && !Updates.empty() &&
         llvm::all_of(Others, [&](const Uses::Access &A) {
           if (A.In != Owner)
             return !A.Writes;
           // Another part may be a minimum, and want another first value.
           return llvm::any_of(Updates, [&](const Expr *Update) {
             return !precedes(A.E, Update, P) &&
                    (!A.Writes || isSameOperand(A.E, Update, P));
           });
         });
}

std::optional<Identity> identityOf(const VarDecl *V, const Program &P) {
  if (startsWithUpdates(V, Identity::Zero, P))
    return Identity::Zero;
  // `l *= scale; l += p;` rescales a sum, so a product has no other write.
  bool OnlyMultiplies =
      llvm::all_of(usesOf(V, P).Accesses, [&](const Uses::Access &A) {
        return !A.Writes || isUpdate(A, Identity::One, P);
      });
  if (OnlyMultiplies && startsWithUpdates(V, Identity::One, P))
    return Identity::One;
  return std::nullopt;
}

} // namespace regfix
