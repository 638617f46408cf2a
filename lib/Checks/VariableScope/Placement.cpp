//===- Placement.cpp - The narrowest scopes for a variable ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Placement.h"
#include "regfix/Analysis/Loops.h"

namespace regfix {

const BinaryOperator *freshAssignment(const Stmt *S, const VarDecl *V) {
  const BinaryOperator *Op = asAssignment(S);
  return Op && isa<DeclRefExpr>(Op->getLHS()) &&
                 namedVariable(Op->getLHS()) == V && !refersTo(Op->getRHS(), V)
             ? Op
             : nullptr;
}

namespace {

using Placements = std::vector<Placement>;

class Placer {
public:
  Placer(const VarDecl *V, const Program &P)
      : V(V), P(P), B(P.body(ownerOf(V))) {
    for (const Reference &Ref : P.referencesTo(V))
      for (const Stmt *S = Ref.E; S && B.Parents.contains(S); S = B.parent(S))
        if (Counts[S]++ == 0)
          PartsWithUses[B.parent(S)].push_back(S);
  }

  /// Places the uses in \p S into scopes that are parts of it.
  Placements inParts(const Stmt *S, bool Repeats) const;

private:
  Placements in(const Stmt *S, bool Repeats) const;

  const VarDecl *V;
  const Program &P;
  const Body &B;
  /// How many uses each node holds, and its children that hold any, in order.
  llvm::DenseMap<const Stmt *, size_t> Counts;
  llvm::DenseMap<const Stmt *, llvm::SmallVector<const Stmt *, 2>>
      PartsWithUses;
};

} // namespace

Placements Placer::inParts(const Stmt *S, bool Repeats) const {
  Placements All;
  for (const Stmt *Part : PartsWithUses.lookup(S)) {
    Placements Some = in(Part, Repeats || loopBody(S));
    if (Some.empty())
      return {};
    llvm::append_range(All, Some);
  }
  return All;
}

Placements Placer::in(const Stmt *S, bool Repeats) const {
  if (isa<Expr, DeclStmt>(S))
    return {};
  if (const auto *For = dyn_cast<ForStmt>(S);
      For && freshAssignment(For->getInit(), V) && V->getType()->isScalarType())
    return hasEntry(S) ? Placements() : Placements{{S}};
  Placements Inner = inParts(S, Repeats);
  const auto *Block = dyn_cast<CompoundStmt>(S);
  if (!Inner.empty() || !Block || hasEntry(S))
    return Inner;

  Placement Here{S, PartsWithUses.lookup(S).front()};
  if (!isLiveInto(V, S, P))
    return {Here};
  if (!Repeats && Counts.lookup(S) == P.referencesTo(V).size()) {
    Here.Starts = Placement::OldValue;
    return {Here};
  }
  Coverage Covered = coverageOfReads(V, S, P);
  Here.Starts =
      Covered == Coverage::Guarded ? Placement::Zero : Placement::NoValue;
  return Covered == Coverage::None ? Placements() : Placements{Here};
}

std::vector<Placement>
narrowestScopes(const VarDecl *V, const CompoundStmt *Block, const Program &P) {
  // With a label, any statement may run again.
  return Placer(V, P).inParts(Block, P.body(ownerOf(V)).hasLabelIn(Block));
}

} // namespace regfix
