//===- DanglingAddress.cpp - An address that outlives its local -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// float *row() { float r[4]; return r; }
// { float r[4]; p = r; } use(p[0]);

#include "regfix/Analysis/Addresses.h"
#include "regfix/Analysis/FlowGraph.h"
#include "regfix/Analysis/Liveness.h"
#include "regfix/Hazards/Hazards.h"

namespace regfix {

/// The local of \p F into which the pointer or lvalue \p E leads.
static const VarDecl *localBehind(const Expr *E, const FunctionDecl *F,
                                  const Program &P) {
  for (const Address &Place : addressesOf({E, F}, P))
    if (Place.Calls.empty() && isAutomatic(Place.Root) &&
        ownerOf(Place.Root) == F)
      return Place.Root;
  return nullptr;
}

static Hazard describe(const Stmt *S, const VarDecl *V, StringRef How) {
  return {.Where = S->getBeginLoc(),
          .In = ownerOf(V),
          .Variable = V,
          .Message =
              format("the address of the local '{0}' {1}", nameOf(V), How),
          .DependsOnLayout = true};
}

static void checkReturn(const ReturnStmt *Return, const FunctionDecl *F,
                        const Program &P, Hazards &To) {
  if (!Return->getRetValue() || !F->getReturnType()->isPointerOrReferenceType())
    return;
  const VarDecl *V = localBehind(Return->getRetValue(), F, P);
  if (!V || !canRun(Return, F, {}, P))
    return;
  To.push_back(describe(Return, V, "is returned"));
  To.back().Notes = {noteAt(
      V->getLocation(), "return it by value, or let the caller declare it", P)};
}

/// A use of \p Pointer outside \p Scope that sees the value from \p Assign.
static const Stmt *useAfterScope(const BinaryOperator *Assign,
                                 const VarDecl *Pointer, const Stmt *Scope,
                                 const Program &P) {
  const Body &B = P.body(ownerOf(Pointer));
  const FlowGraph &Graph = FlowGraph::of(ownerOf(Pointer), P);
  const Stmt *Use = nullptr;
  if (!Graph.canRun(Assign))
    return nullptr;
  Graph.walk(Assign, [&](const Stmt *S) {
    if (isLoad(S) && namedVariable(cast<Expr>(S)) == Pointer &&
        !B.within(S, Scope)) {
      const auto *Op = dyn_cast_or_null<BinaryOperator>(B.user(S));
      const auto *Cast = dyn_cast_or_null<CastExpr>(B.user(S));
      if (!(Op && Op->isComparisonOp()) &&
          !(Cast && Cast->getCastKind() == CK_PointerToBoolean))
        Use = S;
    }
    return !Use && S != Graph.declaration(Pointer) && !overwrites(S, Pointer);
  });
  return Use;
}

/// Whether \p Assign leaves its value in `*parameter` or a reference parameter.
static bool assignsResult(const BinaryOperator *Assign, const Program &P) {
  const Expr *Target = Assign->getLHS()->IgnoreParens();
  const Expr *Pointer = operandOf(UO_Deref, Target);
  const VarDecl *V = namedVariable(Pointer ? Pointer : Target);
  return isa_and_nonnull<ParmVarDecl>(V) &&
         (Pointer || V->getType()->isReferenceType()) &&
         P.referencesTo(V).size() == 1;
}

static void checkAssignment(const BinaryOperator *Assign, const FunctionDecl *F,
                            const Program &P, Hazards &To) {
  if (Assign->getOpcode() != BO_Assign || !Assign->getType()->isPointerType())
    return;
  const Body &B = P.body(F);
  const VarDecl *V = localBehind(Assign->getRHS(), F, P);
  if (!V)
    return;
  if (assignsResult(Assign, P) && canRun(Assign, F, {}, P)) {
    To.push_back(describe(Assign, V, "is handed to the caller"));
    To.back().Notes = {
        noteAt(V->getLocation(), "let the caller declare it", P)};
    return;
  }
  const VarDecl *Pointer = namedVariable(Assign->getLHS());
  const DeclStmt *Declaration = declarationOf(V, P);
  if (!Pointer || !Declaration || !isAutomatic(Pointer) ||
      ownerOf(Pointer) != F || !usesOf(Pointer, P).isPrivate())
    return;
  const Stmt *Scope = B.parent(Declaration);
  while (isa_and_nonnull<SwitchCase, LabelStmt>(Scope))
    Scope = B.parent(Scope);
  if (Scope == F->getBody())
    return;
  if (const Stmt *Use = useAfterScope(Assign, Pointer, Scope, P)) {
    To.push_back(describe(
        Assign, V, format("is kept in '{0}' past its scope", nameOf(Pointer))));
    To.back().Notes = {
        noteAt(Use->getBeginLoc(), "it is used here", P),
        noteAt(V->getLocation(),
               format("declare it beside '{0}'", nameOf(Pointer)), P)};
  }
}

void findDanglingAddresses(const Program &P, Hazards &To) {
  for (const FunctionDecl *F : P.deviceFunctions()) {
    for (const Stmt *S : P.body(F).Nodes) {
      if (const auto *Return = dyn_cast<ReturnStmt>(S))
        checkReturn(Return, F, P, To);
      else if (const auto *Op = dyn_cast<BinaryOperator>(S))
        checkAssignment(Op, F, P, To);
    }
  }
}

} // namespace regfix
