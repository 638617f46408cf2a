//===- UnsetLocal.cpp - A local that is read before it is set -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// int sum; for (...) sum += x[i];

#include "regfix/Hazards/Hazards.h"
#include "regfix/Hazards/UnsetReads.h"

namespace regfix {

/// Whether a branch of `if constexpr` that this instantiation drops names \p V.
/// The other instantiations then show whether it is used rightly.
static bool isNamedInDroppedBranch(const VarDecl *V, const Program &P) {
  Source &Text = P.source();
  return llvm::any_of(P.body(ownerOf(V)).Discarded, [&](SourceRange Branch) {
    return !Text.spellingsOf(nameOf(V), Text.extent(Branch)).empty();
  });
}

static Hazard describe(const VarDecl *V, const UnsetRead &Read,
                       const Program &P) {
  bool IsCertain = Read.Is == UnsetRead::Certain;
  Hazard H{.Where = V->getLocation(),
           .In = ownerOf(V),
           .Variable = V,
           .Message = format(IsCertain ? "'{0}' is read before it is set"
                                       : "'{0}' is read but not always set",
                             nameOf(V)),
           .DependsOnLayout = IsCertain,
           .ShownBy = ProbeKind::Fill};
  if (Read.Branching)
    H.Notes.push_back(noteAt(Read.Branching->getIfLoc(),
                             "only one branch of this 'if' sets it", P));
  H.Notes.push_back(noteAt(Read.At->getBeginLoc(), "it is read here", P));
  H.Notes.push_back(noteAt(H.Where, "give it a first value", P));
  return H;
}

void findUnsetLocals(const Program &P, Hazards &To) {
  for (const FunctionDecl *F : P.deviceFunctions()) {
    std::optional<FlowGraph> Graph;
    for (const VarDecl *V : P.body(F).Locals) {
      if (!startsUnset(V, P))
        continue;
      if (!Graph)
        Graph.emplace(F, P);
      if (auto Read = unsetReadOf(V, *Graph, P);
          Read && Read->Is != UnsetRead::Conceivable &&
          !isNamedInDroppedBranch(V, P))
        To.push_back(describe(V, *Read, P));
    }
  }
}

} // namespace regfix
