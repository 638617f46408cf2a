//===- Definitions.cpp - What gives a variable its value ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Definitions.h"

namespace regfix {

std::vector<Definition> initialValuesOf(const VarDecl *V, const Program &P) {
  std::vector<Definition> Values;
  const FunctionDecl *Owner = ownerOf(V);
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(V)) {
    unsigned Index = Parameter->getFunctionScopeIndex();
    for (const Call &C : Owner ? P.callsTo(Owner) : ArrayRef<Call>())
      if (Index < C.arguments().size())
        Values.push_back({{C.arguments()[Index], C.Caller}, &C});
  } else if (const Expr *Init = V->getAnyInitializer()) {
    Values.push_back({{Init, Owner}});
  }
  return Values;
}

Definitions visibleDefinitionsOf(const VarDecl *V, const Program &P) {
  if (!V || !isAutomatic(V))
    return {};
  Definitions Found{initialValuesOf(V, P)};
  if (V->getType()->isReferenceType())
    return Found;
  const Uses &U = usesOf(V, P);
  if (!U.Escapes.empty() || U.Punned ||
      (isa<ParmVarDecl>(V) && Found.Initial.empty()))
    return {};
  for (const Uses::Access &A : U.Accesses) {
    if (!A.Writes)
      continue;
    const BinaryOperator *Assign = asAssignment(P.body(A.In).user(A.E));
    if (!Assign)
      return {};
    Found.Assigned.push_back({{Assign->getRHS(), A.In}, nullptr, A.E});
  }
  return Found;
}

Fact<Definitions> definitionsOf(const VarDecl *V, const Program &P) {
  Definitions Found = visibleDefinitionsOf(V, P);
  if (Found.Initial.empty() && Found.Assigned.empty())
    return Found;
  const FunctionDecl *Owner = ownerOf(V);
  bool IsParameter = isa<ParmVarDecl>(V);
  if (P.body(Owner).HasErrors || (IsParameter && P.hasHiddenCallers(Owner)) ||
      (!V->getType()->isReferenceType() && P.unseenUse(nameOf(V), Owner)))
    return Definitions();
  Assumptions Assumed;
  if (IsParameter)
    Assumed.AllCallersOf.insert(Owner);
  return {Found, Assumed};
}

const Expr *onlyValueOf(const VarDecl *V, const Program &P) {
  auto [Initial, Assigned] = visibleDefinitionsOf(V, P);
  if (Initial.size() + Assigned.size() != 1 || isa<ParmVarDecl>(V))
    return nullptr;
  if (Assigned.empty())
    return Initial[0].E;
  return namedVariable(Assigned[0].Target) == V ? Assigned[0].E : nullptr;
}

} // namespace regfix
