//===- Liveness.cpp - Whether a value flows into a scope ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Liveness.h"
#include "regfix/Analysis/Effects.h"

namespace regfix {

Liveness::Liveness(const FunctionDecl *F, const Program &P)
    : P(P), B(P.body(F)) {
  CFG::BuildOptions Options;
  Options.PruneTriviallyFalseEdges = false;
  Graph =
      CFG::buildCFG(F, F->getBody(), &P.context(), Options.setAllAlwaysAdd());
  if (!Graph)
    return;
  for (const CFGBlock *Block : *Graph)
    for (auto [Index, Element] : llvm::enumerate(*Block))
      if (auto S = Element.getAs<CFGStmt>())
        Places[S->getStmt()] = {Block, static_cast<unsigned>(Index)};
}

/// Whether \p S gives all of \p V a new value without reading it.
static bool overwrites(const Stmt *S, const VarDecl *V) {
  const auto *Op = dyn_cast_or_null<BinaryOperator>(S);
  return (isa_and_nonnull<CXXOperatorCallExpr>(S) ||
          (Op && Op->getOpcode() == BO_Assign)) &&
         namedVariable(modifiedBy(S)) == V;
}

bool Liveness::isLiveInto(const VarDecl *V, const Stmt *Scope) const {
  // Clang makes up statements when it splits a declaration.
  auto IsOutside = [&](const Stmt *S) {
    return S && B.Parents.contains(S) && !B.within(S, Scope);
  };
  std::vector<std::pair<const CFGBlock *, unsigned>> Pending;
  for (const Reference &Ref : P.referencesTo(V)) {
    const Stmt *User = B.user(Ref.E);
    if (!B.within(Ref.E, Scope) ||
        (overwrites(User, V) && modifiedBy(User)->IgnoreParens() == Ref.E))
      continue;
    auto Place = Places.find(Ref.E);
    if (Place == Places.end())
      return true;
    Pending.push_back(Place->second);
  }

  llvm::DenseSet<const CFGBlock *> Visited;
  while (!Pending.empty()) {
    auto [Block, Index] = Pending.back();
    Pending.pop_back();
    bool Written = false;
    while (Index != 0 && !Written) {
      auto S = (*Block)[--Index].getAs<CFGStmt>();
      if (S && IsOutside(S->getStmt()))
        return true;
      Written = S && overwrites(S->getStmt(), V);
    }
    if (Written)
      continue;
    if (Block == &Graph->getEntry() || IsOutside(Block->getLabel()))
      return true;
    for (const CFGBlock *Before : Block->preds()) {
      if (!Before || !Visited.insert(Before).second)
        continue;
      if (IsOutside(Before->getTerminatorStmt()) ||
          IsOutside(Before->getLoopTarget()))
        return true;
      Pending.emplace_back(Before, Before->size());
    }
  }
  return false;
}

} // namespace regfix
