//===- FlowGraph.cpp - What can run after what ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/FlowGraph.h"
#include "clang/Basic/SourceManager.h"

namespace regfix {

const FlowGraph &FlowGraph::of(const FunctionDecl *F, const Program &P,
                               Form Wanted) {
  std::shared_ptr<FlowGraph> &Known = P.Graphs[Wanted][F];
  if (!Known)
    Known.reset(new FlowGraph(F, P, Wanted));
  return *Known;
}

FlowGraph::FlowGraph(const FunctionDecl *F, const Program &P, Form Wanted)
    : B(P.body(F)) {
  if (B.HasErrors && Wanted == Pruned)
    return;
  CFG::BuildOptions Options;
  Options.PruneTriviallyFalseEdges = Wanted == Pruned;
  Graph =
      CFG::buildCFG(F, F->getBody(), &P.context(), Options.setAllAlwaysAdd());
  if (!Graph)
    return;
  for (const CFGBlock *Block : *Graph) {
    for (auto [Index, Element] : llvm::enumerate(*Block)) {
      auto Node = Element.getAs<CFGStmt>();
      if (!Node)
        continue;
      Places[Node->getStmt()] = {Block, static_cast<unsigned>(Index)};
      if (const auto *Decls = dyn_cast<DeclStmt>(Node->getStmt()))
        Declarations[*Decls->decl_begin()] = Decls;
    }
  }
  Reachable.insert(&Graph->getEntry());
  for (size_t I = 0; I < Reachable.size(); ++I)
    for (const CFGBlock *Next : Reachable[I]->succs())
      if (Next)
        Reachable.insert(Next);
}

bool FlowGraph::canRun(const Stmt *S) const {
  for (const Stmt *Outer = S; Outer; Outer = B.parent(Outer))
    if (isa<CXXNoexceptExpr>(Outer))
      return false;
  return Reachable.contains(Places.lookup(S).first);
}

void FlowGraph::walk(ArrayRef<const Stmt *> Starts,
                     llvm::function_ref<bool(const Stmt *)> GoesOn,
                     Branches Taken) const {
  std::vector<Position> Pending;
  for (const Stmt *Start : Starts)
    if (auto [Block, Index] = Places.lookup(Start); Block)
      Pending.emplace_back(Block, Index + 1);
  llvm::DenseSet<Position> Visited;
  while (!Pending.empty()) {
    auto [Block, Index] = Pending.back();
    Pending.pop_back();
    for (; Visited.insert({Block, Index}).second; ++Index) {
      if (Index == Block->size()) {
        for (const CFGBlock::AdjacentBlock &Edge : Block->succs())
          if (const CFGBlock *Next = Edge.isReachable() || Taken == Possible
                                         ? Edge.getReachableBlock()
                                         : Edge.getPossiblyUnreachableBlock())
            Pending.emplace_back(Next, 0);
        break;
      }
      if (auto Node = (*Block)[Index].getAs<CFGStmt>();
          Node && !GoesOn(Node->getStmt()))
        break;
    }
  }
}

bool FlowGraph::walkBack(ArrayRef<const Stmt *> Starts,
                         llvm::function_ref<bool(const Stmt *)> GoesOn) const {
  auto Passes = [&](const Stmt *S) { return !S || GoesOn(S); };
  std::vector<Position> Pending;
  for (const Stmt *Start : Starts)
    if (contains(Start))
      Pending.push_back(Places.lookup(Start));
  llvm::DenseSet<const CFGBlock *> Visited;
  bool ReachesEntry = false;
  while (!Pending.empty()) {
    auto [Block, Index] = Pending.back();
    Pending.pop_back();
    for (; Index != 0; --Index)
      if (auto Node = (*Block)[Index - 1].getAs<CFGStmt>();
          Node && !GoesOn(Node->getStmt()))
        break;
    if (Index != 0 || !Passes(Block->getLabel()))
      continue;
    ReachesEntry |= Block == &Graph->getEntry();
    for (const CFGBlock *Before : Block->preds())
      if (Before && Visited.insert(Before).second &&
          Passes(Before->getTerminatorStmt()) &&
          Passes(Before->getLoopTarget()))
        Pending.emplace_back(Before, Before->size());
  }
  return ReachesEntry;
}

bool canRun(const Stmt *S, const FunctionDecl *In, ArrayRef<Call> Calls,
            const Program &P) {
  return FlowGraph::of(In, P).canRun(S) &&
         llvm::all_of(Calls, [&](const Call &C) {
           return FlowGraph::of(C.Caller, P).canRun(C.E);
         });
}

/// The guard that \p Outer is for its child \p Inner, if it is one.
static std::optional<Guard> asGuard(const Stmt *Outer, const Stmt *Inner) {
  auto If = [&](bool IsGuarded, const Expr *Condition) {
    return IsGuarded ? std::optional(Guard{Outer, Condition}) : std::nullopt;
  };
  if (const auto *S = dyn_cast<IfStmt>(Outer))
    return If(Inner == S->getThen() || Inner == S->getElse(), S->getCond());
  if (const auto *S = dyn_cast<SwitchStmt>(Outer))
    return If(Inner == S->getBody(), S->getCond());
  if (const auto *S = dyn_cast<ForStmt>(Outer))
    return If(Inner == S->getBody() || Inner == S->getInc(), S->getCond());
  if (const auto *S = dyn_cast<WhileStmt>(Outer))
    return If(Inner == S->getBody(), S->getCond());
  if (const auto *S = dyn_cast<DoStmt>(Outer))
    return If(Inner == S->getBody(), S->getCond());
  if (const auto *S = dyn_cast<CXXForRangeStmt>(Outer))
    return If(Inner == S->getBody(), S->getCond());
  if (const auto *S = dyn_cast<AbstractConditionalOperator>(Outer))
    return If(Inner != S->getCond(), S->getCond());
  if (const auto *S = dyn_cast<BinaryOperator>(Outer))
    return If(S->isLogicalOp() && Inner == S->getRHS(), S->getLHS());
  return std::nullopt;
}

std::vector<Guard> guardsOf(const Stmt *S, const Body &B) {
  std::vector<Guard> Guards;
  for (const Stmt *Outer; (Outer = B.parent(S)); S = Outer)
    if (auto Found = asGuard(Outer, S))
      Guards.push_back(*Found);
  return Guards;
}

const Stmt *statementOf(const Expr *E, const Body &B) {
  const Stmt *S = E;
  while (isa_and_nonnull<Expr, DeclStmt>(B.parent(S)))
    S = B.parent(S);
  return S;
}

bool precedes(const Stmt *A, const Stmt *B, const Program &P) {
  return A->getBeginLoc().isValid() && B->getBeginLoc().isValid() &&
         P.context().getSourceManager().isBeforeInTranslationUnit(
             A->getBeginLoc(), B->getBeginLoc());
}

} // namespace regfix
