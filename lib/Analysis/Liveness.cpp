//===- Liveness.cpp - Whether a value flows into a scope ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Liveness.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/FlowGraph.h"
#include "regfix/Analysis/Loops.h"

namespace regfix {

bool overwrites(const Stmt *S, const VarDecl *V) {
  return (isa_and_nonnull<CXXOperatorCallExpr>(S) || asAssignment(S)) &&
         namedVariable(modifiedBy(S)) == V;
}

bool isLiveInto(const VarDecl *V, const Stmt *Scope, const Program &P) {
  const Body &B = P.body(ownerOf(V));
  const FlowGraph &Graph = FlowGraph::of(ownerOf(V), P, FlowGraph::Unpruned);
  std::vector<const Stmt *> Reads;
  for (const Reference &Ref : P.referencesTo(V)) {
    const Stmt *User = B.user(Ref.E);
    if (!B.within(Ref.E, Scope) ||
        (overwrites(User, V) && modifiedBy(User)->IgnoreParens() == Ref.E))
      continue;
    if (!Graph.contains(Ref.E))
      return true;
    Reads.push_back(Ref.E);
  }
  bool LeavesScope = false;
  bool ReachesEntry = Graph.walkBack(Reads, [&](const Stmt *S) {
    // Clang makes up statements when it splits a declaration.
    LeavesScope |= B.Parents.contains(S) && !B.within(S, Scope);
    return !LeavesScope && !overwrites(S, V);
  });
  return LeavesScope || ReachesEntry;
}

namespace {

/// A loop, or one branch of an if.
struct Control {
  const Stmt *Statement = nullptr;
  const Stmt *Branch = nullptr;
};

/// Gives expressions keys, so that equal keys mean equal values throughout one
/// pass through a block. Loop counters are named by their depth.
class ValueNumbering {
public:
  ValueNumbering(const Stmt *Block, const FunctionDecl *F, const Program &P)
      : Block(Block), F(F), P(P) {}

  /// Nothing where the value may change within the block.
  std::optional<std::string> keyOf(const Stmt *S) const;
  /// Also enters the loop.
  std::optional<std::string> enter(const Control &C);

private:
  std::optional<std::string> keyInThisBuild(const Expr *E) const;
  std::string spellingOf(SourceRange Range) const {
    return ":" + P.source().text(P.source().extent(Range)).str();
  }

  const Stmt *Block;
  const FunctionDecl *F;
  const Program &P;
  std::vector<const VarDecl *> Counters;
};

} // namespace

std::optional<std::string> ValueNumbering::keyOf(const Stmt *S) const {
  const auto *E = cast<Expr>(S)->IgnoreParens();
  auto Key = keyInThisBuild(E);
  // Two macros or aliases that agree in this build may differ in another.
  if (Key && E->getExprLoc().isMacroID())
    *Key += spellingOf(E->getExprLoc());
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(E); Key && Cast)
    *Key +=
        spellingOf(Cast->getTypeInfoAsWritten()->getTypeLoc().getSourceRange());
  return Key;
}

std::optional<std::string> ValueNumbering::keyInThisBuild(const Expr *E) const {
  if (auto Value = constantValue(E, P.context()))
    return std::to_string(*Value) +
           (literalValue(E, P) ? "" : spellingOf(E->getSourceRange()));
  std::string Text =
      format("{0}:{1}", E->getStmtClassName(), E->getType().getAsString());
  if (const auto *Ref = dyn_cast<DeclRefExpr>(E)) {
    const auto *V = dyn_cast<VarDecl>(Ref->getDecl());
    auto Counter = llvm::find(Counters, V);
    return Counter != Counters.end()
               ? format("#{0}", Counter - Counters.begin())
               : format("{0}", static_cast<const void *>(V));
  }
  if (isLoad(E)) {
    const VarDecl *V = enclosingVariable(cast<CastExpr>(E)->getSubExpr());
    if (!V || readsMemory(E, P) || V->getType().isVolatileQualified() ||
        (!llvm::is_contained(Counters, V) &&
         usesOf(V, P).isWrittenIn(Block, P.body(F))))
      return std::nullopt;
  }
  if (auto Read = asBuiltinRead(E, P.source()))
    return format("builtin{0}.{1}", static_cast<int>(Read->Of), Read->Axis);
  if (const auto *Real = dyn_cast<FloatingLiteral>(E))
    return Text +
           toString(Real->getValue().bitcastToAPInt(), 16, /*Signed=*/false);
  if (const auto *Op = dyn_cast<BinaryOperator>(E))
    Text += Op->getOpcodeStr();
  else if (const auto *Op = dyn_cast<UnaryOperator>(E))
    Text += std::to_string(Op->getOpcode());
  else if (const auto *Member = dyn_cast<MemberExpr>(E))
    Text += nameOf(Member->getMemberDecl());
  else if (!isa<CastExpr, ArraySubscriptExpr>(E))
    return std::nullopt;
  for (const Stmt *Child : E->children()) {
    auto Part = keyOf(Child);
    if (!Part || modifiedBy(E))
      return std::nullopt;
    Text += "(" + *Part + ")";
  }
  return Text;
}

std::optional<std::string> ValueNumbering::enter(const Control &C) {
  if (const auto *If = dyn_cast<IfStmt>(C.Statement)) {
    auto Condition =
        If->getCond() && !If->getInit() ? keyOf(If->getCond()) : std::nullopt;
    if (!Condition || (C.Branch != If->getThen() && C.Branch != If->getElse()))
      return std::nullopt;
    return (C.Branch == If->getThen() ? "if" : "unless") + *Condition;
  }
  auto Loop = asCountedLoop(C.Statement, F, P);
  if (!Loop || Loop->Step == 0 || C.Branch != Loop->Loop->getBody())
    return std::nullopt;
  auto Start = keyOf(Loop->Start);
  Counters.push_back(Loop->Counter);
  auto Test = keyOf(Loop->Test);
  if (!Start || !Test)
    return std::nullopt;
  return format("for{0};{1};{2}{3}", *Start, *Test, Loop->Step,
                Loop->StepVaries
                    ? spellingOf(cast<BinaryOperator>(Loop->Loop->getInc())
                                     ->getRHS()
                                     ->getSourceRange())
                    : "");
}

/// The controls between \p Block and \p Inner, outermost first, and the
/// statement of \p Block that holds them.
static std::pair<std::vector<Control>, const Stmt *>
controlsOf(const Stmt *Inner, const Stmt *Block, const Body &B) {
  std::vector<Control> Controls;
  for (const Stmt *Outer; (Outer = B.parent(Inner)) != Block; Inner = Outer)
    if (!isa<Expr, CompoundStmt, AttributedStmt, DeclStmt>(Outer))
      Controls.insert(Controls.begin(), {Outer, Inner});
  return {Controls, Inner};
}

/// Whether \p Controls are one loop over all of the array that \p Write
/// indexes.
static bool fillsArray(ArrayRef<Control> Controls, const Expr *Write,
                       const FunctionDecl *F, const Program &P) {
  auto Loop = Controls.size() == 1 ? asCountedLoop(Controls[0].Statement, F, P)
                                   : std::nullopt;
  auto Element = asSubscript(Write, F);
  const VarDecl *V = Element ? namedVariable(Element->Base) : nullptr;
  if (!Loop || !V || namedVariable(Element->Index) != Loop->Counter)
    return false;
  return Loop->Step == 1 && !Loop->StepVaries &&
         literalValue(Loop->Start, P) == 0 &&
         Loop->Test->getOpcode() == BO_LT && isLengthOf(Loop->bound(), V, P);
}

static Coverage covers(const Expr *Write, const Expr *Read,
                       const FunctionDecl *F, const Program &P) {
  const Body &B = P.body(F);
  const Stmt *Common = Write;
  while (!B.within(Read, Common))
    Common = B.parent(Common);
  const auto *Block = dyn_cast<CompoundStmt>(Common);
  if (!Block || !B.isStatement(cast<Expr>(B.user(Write))))
    return Coverage::None;
  auto [Writing, First] = controlsOf(Write, Block, B);
  auto [Reading, Second] = controlsOf(Read, Block, B);
  if (llvm::find(Block->body(), First) > llvm::find(Block->body(), Second) ||
      hasJump(First) ||
      P.firstSkippedIn(F, P.source().extent(First->getSourceRange())) ||
      isa_and_nonnull<SwitchStmt>(B.parent(Block)))
    return Coverage::None;
  if (fillsArray(Writing, Write, F, P))
    return Coverage::Unconditional;

  // The read must be under every control of the write; more do no harm.
  ValueNumbering ForWrite(Block, F, P), ForRead(Block, F, P);
  ArrayRef<Control> Rest = Reading;
  for (const Control &C : Writing) {
    auto Wanted = ForWrite.enter(C);
    Rest = Rest.drop_until([&](const Control &Other) {
      return ValueNumbering(ForRead).enter(Other) == Wanted;
    });
    if (!Wanted || Rest.empty())
      return Coverage::None;
    ForRead.enter(Rest.consume_front());
  }
  auto Written = ForWrite.keyOf(Write);
  if (!Written || Written != ForRead.keyOf(Read))
    return Coverage::None;
  return Writing.empty() ? Coverage::Unconditional : Coverage::Guarded;
}

Coverage coverageOfReads(const VarDecl *V, const Stmt *Scope,
                         const Program &P) {
  const FunctionDecl *F = ownerOf(V);
  const Body &B = P.body(F);
  const Uses &U = usesOf(V, P);
  if (!U.isPrivate() || U.Punned || B.hasLabelIn(Scope))
    return Coverage::None;
  Coverage Weakest = Coverage::Unconditional;
  for (const Uses::Access &Read : U.Accesses) {
    if (!Read.Reads || !B.within(Read.E, Scope))
      continue;
    Coverage Best = Coverage::None;
    for (const Uses::Access &Write : U.Accesses)
      if (!Write.Reads && B.within(Write.E, Scope))
        Best = std::max(Best, covers(Write.E, Read.E, F, P));
    Weakest = std::min(Weakest, Best);
  }
  return Weakest;
}

} // namespace regfix
