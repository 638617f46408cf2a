//===- Loops.cpp - Counted loops and what depends on them -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Loops.h"
#include "regfix/Analysis/Constructs.h"
#include "regfix/Analysis/Definitions.h"
#include "regfix/Analysis/Effects.h"

namespace regfix {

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
  if (!First || !End || Step != 1 || StepVaries ||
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
  const BinaryOperator *Assign = asAssignment(Init);
  return Assign && namedVariable(Assign->getLHS()) == Counter ? Assign->getRHS()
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
  if (!Start || !Step || !U.Escapes.empty() || B.HasErrors ||
      llvm::any_of(U.Accesses, [](auto &A) { return A.Writes && !A.Direct; }) ||
      U.isWrittenIn(For->getBody(), B) || U.isWrittenIn(Test, B) ||
      hasEntry(For->getBody()) || U.Punned)
    return std::nullopt;
  if (Span Text = P.source().extent(For->getSourceRange());
      P.skipped().naming(nameOf(Counter), &Text))
    return std::nullopt;
  const auto *Amount = dyn_cast<CompoundAssignOperator>(For->getInc());
  return CountedLoop{For,   Counter,
                     Start, Test,
                     *Step, Amount && P.variation().ofValue(Amount->getRHS())};
}

bool countsPasses(const Expr *E, const CountedLoop &Loop,
                  const FunctionDecl *In, const Program &P) {
  const auto *Op = dyn_cast<BinaryOperator>(E->IgnoreParenImpCasts());
  const VarDecl *Start = namedVariable(Loop.Start);
  if (!Op || !Start || Op->getOpcode() != BO_Sub ||
      namedVariable(Op->getLHS()) != Loop.Counter ||
      namedVariable(Op->getRHS()) != Start || Start == Loop.Counter ||
      !isAutomatic(Start) || Start->getType().isVolatileQualified() ||
      !P.context().hasSameUnqualifiedType(Start->getType(), Op->getType()) ||
      !P.context().hasSameUnqualifiedType(Loop.Counter->getType(),
                                          Op->getType()))
    return false;
  const Uses &U = usesOf(Start, P);
  Span Text = P.source().extent(Loop.Loop->getSourceRange());
  return ownerOf(Start) == In && (U.isPrivate() || U.isConstant()) &&
         !P.skipped().naming(nameOf(Start), &Text) &&
         !U.isWrittenIn(Loop.Loop, P.body(In));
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

constexpr unsigned MaxDepth = 6;

bool Dependence::needsRunTime() const {
  return OnData || llvm::any_of(Loops, [](const EnclosingLoop &C) {
           return !C.HasFixedTrips;
         });
}

namespace {

/// A variable that is set and then stepped in every pass of some loops, as `m`
/// is in `m = 0; for (...) a[m++]`.
struct SecondCounter {
  const Expr *Start;
  std::vector<CountedLoop> Loops;
};

} // namespace

/// Whether \p Step runs in every pass of the loops between it and \p Block,
/// which are added to \p Loops.
static bool runsInEveryPass(const Site &Step, const Stmt *Block,
                            const Program &P, std::vector<CountedLoop> &Loops) {
  const Body &B = P.body(Step.In);
  for (const Stmt *Node = Step.E, *Outer; (Outer = B.parent(Node)) != Block;
       Node = Outer) {
    if (auto Loop = asCountedLoop(Outer, Step.In, P);
        Loop && Node == loopBody(Outer) &&
        !anyNode(Node, llvm::IsaPred<ContinueStmt>))
      Loops.push_back(*Loop);
    else if (!evaluatesAllOperands(Outer) &&
             !isa<CompoundStmt, DeclStmt, AttributedStmt>(Outer))
      return false;
  }
  return true;
}

static std::optional<SecondCounter>
asSecondCounter(const VarDecl *V, const Site &At, const Program &P) {
  if (!isAutomatic(V) || !V->getType()->isIntegerType() ||
      !usesOf(V, P).Escapes.empty() || !usesOf(V, P).firstWrite())
    return std::nullopt;
  const Body &B = P.body(At.In);
  for (const Stmt *Node = At.E, *Outer; (Outer = B.parent(Node));
       Node = Outer) {
    const auto *Block = dyn_cast<CompoundStmt>(Outer);
    if (!Block)
      continue;
    ArrayRef<Stmt *> Before(Block->body_begin(),
                            llvm::find(Block->body(), Node));
    ArrayRef<Stmt *> Unset = Before;
    while (!Unset.empty() && !startOf(Unset.back(), V))
      Unset = Unset.drop_back();
    if (Unset.empty())
      continue;
    SecondCounter Found{startOf(Unset.back(), V)};
    for (const Uses::Access &A : usesOf(V, P).Accesses) {
      auto Holds = [&](const Stmt *S) { return B.within(A.E, S); };
      if (!A.Writes || (A.In == At.In && !Holds(Node) &&
                        llvm::none_of(Before.drop_front(Unset.size()), Holds)))
        continue;
      const auto *Step = A.In == At.In && A.Direct
                             ? dyn_cast_or_null<Expr>(B.user(A.E))
                             : nullptr;
      if (!stepOf(Step, V, P.context()) ||
          !runsInEveryPass({Step, At.In}, Block, P, Found.Loops))
        return std::nullopt;
    }
    return Found;
  }
  return std::nullopt;
}

static void collect(const Site &At, const Program &P, Dependence &Result,
                    unsigned Depth) {
  auto CollectLoop = [&](const CountedLoop &Loop) {
    Dependence Ends;
    collect({Loop.Start, At.In}, P, Ends, Depth + 1);
    collect({Loop.bound(), At.In}, P, Ends, Depth + 1);
    if (!Ends.needsRunTime())
      llvm::append_range(Result.Loops, Ends.Loops);
    Result.Loops.push_back({Loop, At.In, !Ends.needsRunTime()});
  };
  const Expr *E = At.E->IgnoreParenCasts();
  if (Result.OnData || E->isEvaluatable(P.context()))
    return;
  if (const auto *Op = dyn_cast<BinaryOperator>(E);
      Op && namedVariable(Op->getLHS()))
    if (auto Loop = loopCounting(namedVariable(Op->getLHS()), E, At.In, P);
        Loop && countsPasses(E, *Loop, At.In, P) &&
        !Loop->Start->isEvaluatable(P.context()))
      return Result.Loops.push_back({*Loop, At.In, /*HasFixedTrips=*/false});
  const VarDecl *V = namedVariable(E);
  if (Depth > MaxDepth ||
      !(V || isa<UnaryOperator, BinaryOperator, ConditionalOperator>(E))) {
    Result.OnData = true;
  } else if (!V) {
    for (const Stmt *Child : E->children())
      collect({cast<Expr>(Child), At.In}, P, Result, Depth);
  } else if (auto Loop = loopCounting(V, E, At.In, P)) {
    CollectLoop(*Loop);
  } else if (auto Counter = asSecondCounter(V, {E, At.In}, P)) {
    collect({Counter->Start, At.In}, P, Result, Depth + 1);
    llvm::for_each(Counter->Loops, CollectLoop);
  } else {
    std::vector<Definition> Values =
        definitionsOf(V, P).estimate().ifNeverAssigned();
    // A kernel is compiled without regard to its launches.
    Result.OnData =
        Values.empty() || (Values[0].Passing && Values[0].Passing->launch());
    for (const Site &Source : Values)
      collect(Source, P, Result, Depth + 1);
  }
}

Dependence dependenceOf(const Expr *E, const FunctionDecl *In,
                        const Program &P) {
  Dependence Result;
  collect({E, In}, P, Result, 0);
  return Result;
}

} // namespace regfix
