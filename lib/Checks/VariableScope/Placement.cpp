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
      : V(V), P(P), B(P.body(ownerOf(V))) {}

  /// Places the uses in \p S into scopes that are parts of it.
  Placements inParts(const Stmt *S, bool Repeats) const;

private:
  Placements in(const Stmt *S, bool Repeats) const;
  size_t usesIn(const Stmt *S) const {
    return llvm::count_if(P.referencesTo(V), [&](const Reference &Ref) {
      return B.within(Ref.E, S);
    });
  }

  const VarDecl *V;
  const Program &P;
  const Body &B;
};

} // namespace

Placements Placer::inParts(const Stmt *S, bool Repeats) const {
  Placements All;
  for (const Stmt *Part : S->children()) {
    if (!Part || usesIn(Part) == 0)
      continue;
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

  Placement Here{S, *llvm::find_if(Block->body(),
                                   [&](auto *Part) { return usesIn(Part); })};
  if (!isLiveInto(V, S, P))
    return {Here};
  if (!Repeats && usesIn(S) == P.referencesTo(V).size()) {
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
  return Placer(V, P).inParts(Block, anyNode(Block, llvm::IsaPred<LabelStmt>));
}

} // namespace regfix
