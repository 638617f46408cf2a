//===- Loops.cpp - Loops that count ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Loops.h"
#include "regfix/Analysis/Constructs.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/Uses.h"
#include "clang/AST/Attr.h"

namespace regfix {

std::optional<int64_t> constantValue(const Expr *E, const ASTContext &Context) {
  Expr::EvalResult Result;
  if (!E || E->isValueDependent() || !E->EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue();
}

bool hasJump(const Stmt *S) {
  return unknownControlFlow(S) ||
         anyNode(S, llvm::IsaPred<BreakStmt, ContinueStmt, ReturnStmt, GotoStmt,
                                  LabelStmt>);
}

std::optional<std::pair<int64_t, int64_t>>
CountedLoop::firstAndLast(const ASTContext &Context) const {
  auto First = constantValue(Start, Context);
  auto End = constantValue(bound(), Context);
  // A negative start is a huge value in an unsigned comparison.
  if (!First || !End || Step != 1 ||
      (*First < 0 && bound()->getType()->isUnsignedIntegerType()) ||
      !llvm::is_contained({BO_LT, BO_LE}, Test->getOpcode()))
    return std::nullopt;
  return {{*First, *End - (Test->getOpcode() == BO_LT)}};
}

static const Expr *startOf(const Stmt *Init, const VarDecl *Counter) {
  // A later declarator could change the counter.
  if (const auto *Decls = dyn_cast_or_null<DeclStmt>(Init))
    return llvm::is_contained(Decls->decls(), Counter) &&
                   !anyNode(Decls,
                            [&](const Stmt *S) {
                              return namedVariable(modifiedBy(S)) == Counter;
                            })
               ? Counter->getInit()
               : nullptr;
  const auto *Assign = dyn_cast_or_null<BinaryOperator>(Init);
  return Assign && Assign->getOpcode() == BO_Assign &&
                 namedVariable(Assign->getLHS()) == Counter
             ? Assign->getRHS()
             : nullptr;
}

static std::optional<int64_t> stepOf(const Expr *Increment,
                                     const VarDecl *Counter,
                                     const ASTContext &Context) {
  if (!Increment || namedVariable(modifiedBy(Increment)) != Counter)
    return std::nullopt;
  if (const auto *Op = dyn_cast<UnaryOperator>(Increment))
    return Op->isIncrementOp() ? 1 : -1;
  const auto *Op = dyn_cast<CompoundAssignOperator>(Increment);
  auto Amount = Op ? constantValue(Op->getRHS(), Context) : std::nullopt;
  if (!Amount)
    return std::nullopt;
  return Op->getOpcode() == BO_AddAssign   ? *Amount
         : Op->getOpcode() == BO_SubAssign ? -*Amount
                                           : 0;
}

bool hasEntry(const Stmt *S, bool InSwitch) {
  return S && (isa<LabelStmt>(S) || (isa<SwitchCase>(S) && !InSwitch) ||
               llvm::any_of(S->children(), [&](const Stmt *Child) {
                 return hasEntry(Child, InSwitch || isa<SwitchStmt>(S));
               }));
}

std::optional<CountedLoop> asCountedLoop(const Stmt *S, const FunctionDecl *In,
                                         const Program &P) {
  const auto *For = dyn_cast_or_null<ForStmt>(S);
  const auto *Test =
      For ? dyn_cast_or_null<BinaryOperator>(For->getCond()) : nullptr;
  const VarDecl *Counter = Test ? namedVariable(Test->getLHS()) : nullptr;
  if (!Counter || !Test->isComparisonOp() || !Counter->hasLocalStorage() ||
      !Counter->getType()->isIntegerType())
    return std::nullopt;
  const Expr *Start = startOf(For->getInit(), Counter);
  auto Step = stepOf(For->getInc(), Counter, P.context());
  const Uses &U = usesOf(Counter, P);
  const Body &B = P.body(In);
  if (!Start || !Step || !U.Escapes.empty() || B.Broken ||
      llvm::any_of(U.Accesses,
                   [&](const Uses::Access &A) {
                     return A.Writes &&
                            (!A.Direct || B.within(A.E, For->getBody()) ||
                             B.within(A.E, Test));
                   }) ||
      hasEntry(For->getBody()) || U.Punned)
    return std::nullopt;
  if (Span Text = P.source().extent(For->getSourceRange());
      P.skipped().naming(nameOf(Counter), &Text))
    return std::nullopt;
  return CountedLoop{For, Counter, Start, Test, *Step};
}

bool passesZero(const Call &Site, const Program &P) {
  return Site.arguments().size() == 1 &&
         constantValue(Site.arguments()[0], P.context()) == 0 &&
         !P.variation().ofValue(Site.arguments()[0]);
}

bool countsPasses(const Expr *E, const CountedLoop &Loop,
                  const FunctionDecl *In, const Program &P) {
  const auto *Op = dyn_cast<BinaryOperator>(E->IgnoreParenImpCasts());
  const VarDecl *Start = namedVariable(Loop.Start);
  if (!Op || !Start || Op->getOpcode() != BO_Sub ||
      namedVariable(Op->getLHS()) != Loop.Counter ||
      namedVariable(Op->getRHS()) != Start || Start == Loop.Counter ||
      !Start->hasLocalStorage() || Start->hasAttr<CUDASharedAttr>() ||
      Start->getType().isVolatileQualified() ||
      !P.context().hasSameUnqualifiedType(Start->getType(), Op->getType()) ||
      !P.context().hasSameUnqualifiedType(Loop.Counter->getType(),
                                          Op->getType()))
    return false;
  const Uses &U = usesOf(Start, P);
  Span Text = P.source().extent(Loop.Loop->getSourceRange());
  return ownerOf(Start) == In && (U.isPrivate() || U.isConstant()) &&
         !P.skipped().naming(nameOf(Start), &Text) &&
         llvm::none_of(U.Accesses, [&](const Uses::Access &A) {
           return A.Writes && P.body(In).within(A.E, Loop.Loop);
         });
}

std::optional<CountedLoop> loopCounting(const VarDecl *V, const Stmt *At,
                                        const FunctionDecl *In,
                                        const Program &P) {
  const Body &B = P.body(In);
  for (const Stmt *Outer; (Outer = B.parent(At)); At = Outer)
    if (loopBody(Outer) == At)
      if (auto Loop = asCountedLoop(Outer, In, P); Loop && Loop->Counter == V)
        return Loop;
  return std::nullopt;
}

} // namespace regfix
