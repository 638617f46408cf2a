//===- Accumulators.cpp - Locals that hold a sum or a product -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/FlowGraph.h"
#include "regfix/Analysis/Uses.h"
#include "regfix/Hazards/UnsetReads.h"

namespace regfix {

static std::optional<Identity> identityOfOperator(BinaryOperatorKind Op,
                                                  QualType T) {
  // What is subtracted from, such as a residual or a budget, starts elsewhere.
  if (llvm::is_contained({BO_Add, BO_Or, BO_Xor, BO_LOr}, Op))
    return Identity::Zero;
  if (Op == BO_Mul || Op == BO_LAnd || (Op == BO_And && T->isBooleanType()))
    return Identity::One;
  return std::nullopt;
}

/// Whether \p Value is \p Target, joined with others only by operations whose
/// identity is \p Wanted.
static bool accumulates(const Expr *Value, const Expr *Target, Identity Wanted,
                        const Program &P) {
  Value = Value->IgnoreParenImpCasts();
  if (const auto *Op = dyn_cast<BinaryOperator>(Value))
    return identityOfOperator(Op->getOpcode(), Target->getType()) == Wanted &&
           (accumulates(Op->getLHS(), Target, Wanted, P) ||
            accumulates(Op->getRHS(), Target, Wanted, P));
  if (const auto *C = dyn_cast<CallExpr>(Value); C && C->getNumArgs() == 3)
    return Wanted == Identity::Zero &&
           llvm::is_contained({"fma", "fmaf", "__fma_rn", "__fmaf_rn"},
                              libraryCallee(C, P)) &&
           accumulates(C->getArg(2), Target, Wanted, P);
  return haveSameTree(Value, Target, P);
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

/// Whether the update \p Write neither hands the value on nor uses it a second
/// time, as `a[i++]` and `s ^= s << 13` do.
static bool onlyAccumulates(const Uses::Access &Write, const Uses &All,
                            const Program &P) {
  const Body &B = P.body(Write.In);
  const auto *Update = cast<Expr>(B.user(Write.E));
  return B.isStatement(Update) &&
         llvm::count_if(All.Accesses, [&](const Uses::Access &A) {
           return A.Reads && A.In == Write.In && B.within(A.E, Update);
         }) == 1;
}

/// The outermost loop around \p S through which \p V keeps its value.
static const Stmt *carryingLoop(const Stmt *S, const FunctionDecl *In,
                                const VarDecl *V, const Program &P) {
  const Body &B = P.body(In);
  const Stmt *Declaration = declarationOf(V, P), *Outermost = nullptr;
  for (; S && !B.within(Declaration, S); S = B.parent(S))
    if (loopBody(S))
      Outermost = S;
  return Outermost;
}

namespace {
/// In the variable's own function: an update, or a call that may hold one.
struct Accumulation {
  const Expr *At = nullptr;
  /// Its carrying loop; null if the callee has that.
  const Stmt *Loop = nullptr;
};
} // namespace

/// Where loops of the owner of \p V, or of a callee, repeat \p Update.
static std::vector<Accumulation>
accumulationsOf(const Site &Update, const VarDecl *V, const Program &P) {
  const FunctionDecl *Owner = ownerOf(V);
  const Stmt *Inner = carryingLoop(Update.E, Update.In, V, P);
  std::vector<Accumulation> Found;
  if (Update.In == Owner && Inner)
    Found.push_back({Update.E, Inner});
  for (const Call &C : usesOf(V, P).Calls) {
    if (C.Caller != Owner || !P.reachableFrom(C.Callee).contains(Update.In))
      continue;
    if (const Stmt *Outer = carryingLoop(C.E, Owner, V, P); Outer || Inner)
      Found.push_back({C.E, Outer});
  }
  return Found;
}

static bool startsWithUpdates(const VarDecl *V, Identity Wanted,
                              const Program &P) {
  const Uses &All = usesOf(V, P);
  const FunctionDecl *Owner = ownerOf(V);
  std::vector<Uses::Access> Others;
  std::vector<Accumulation> Accumulations;
  for (const Uses::Access &A : All.Accesses) {
    std::vector<Accumulation> Own;
    if (A.Writes && isUpdate(A, Wanted, P) && onlyAccumulates(A, All, P))
      Own = accumulationsOf(A, V, P);
    if (Own.empty())
      Others.push_back(A);
    llvm::append_range(Accumulations, Own);
  }
  auto ComesLater = [&](const Uses::Access &A) {
    if (A.In != Owner)
      return !A.Writes;
    // A hash mixes its operations.
    if (A.Writes && llvm::any_of(Accumulations, [&](const Accumulation &G) {
          return G.Loop && P.body(Owner).within(A.E, G.Loop);
        }))
      return false;
    // Another part may be a minimum, and want another first value.
    return llvm::any_of(Accumulations, [&](const Accumulation &G) {
      return !precedes(A.E, G.At, P) &&
             (!A.Writes || haveSameTree(A.E, G.At, P));
    });
  };
  return All.Escapes.empty() && !Accumulations.empty() &&
         llvm::all_of(Others, ComesLater);
}

std::optional<Identity> identityOf(const VarDecl *V, const Program &P) {
  for (Identity Wanted : {Identity::Zero, Identity::One})
    if (startsWithUpdates(V, Wanted, P))
      return Wanted;
  return std::nullopt;
}

} // namespace regfix
