//===- Ranges.cpp - Bounds on the values of expressions -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RangeAnalysis.h"
#include "regfix/Analysis/Effects.h"
#include "clang/AST/Attr.h"

namespace regfix {

const Expr *unwrapped(const Expr *E) {
  E = E->IgnoreParens();
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return unwrapped(Full->getSubExpr());
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return unwrapped(Default->getExpr());
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E))
    return unwrapped(Temporary->getSubExpr());
  if (const auto *Cast = dyn_cast<CastExpr>(E);
      Cast &&
      llvm::is_contained({CK_LValueToRValue, CK_NoOp}, Cast->getCastKind()))
    return unwrapped(Cast->getSubExpr());
  return E;
}

const Decl *sourceOfValue(const Expr *E) {
  if (const auto *C = dyn_cast<CallExpr>(E))
    return C->getDirectCallee() ? representative(C->getDirectCallee())
                                : nullptr;
  return isa<DeclRefExpr>(E) ? namedVariable(E) : nullptr;
}

StringRef RangeAnalysis::mathFunction(const Expr *E) const {
  const auto *C = dyn_cast<CallExpr>(E);
  StringRef Name = C ? libraryName(C->getDirectCallee(), P) : "";
  if (Name.empty() || (!Name.starts_with("curand_") &&
                       llvm::any_of(C->arguments(), [](auto *A) {
                         return !A->getType()->isRealType();
                       })))
    return "";
  if (Name != "erf" && Name != "modf")
    Name.consume_back("f");
  return Name;
}

std::optional<APValue> RangeAnalysis::constantIn(const Expr *E) {
  Expr::EvalResult Constant;
  if (readsDeviceVariable(E) || !E->EvaluateAsRValue(Constant, P.context()) ||
      Constant.HasUndefinedBehavior)
    return std::nullopt;
  VariesWithBuild |= P.variation().ofValue(E);
  return Constant.Val;
}

std::vector<Site> RangeAnalysis::assignedTo(const VarDecl *V,
                                            const FunctionDecl *In) {
  if (!V->hasLocalStorage() || V->hasAttr<CUDASharedAttr>() ||
      V->getType()->isReferenceType() || ownerOf(V) != In || P.body(In).Broken)
    return {};
  const Uses &U = usesOf(V, P);
  if (!U.Escapes.empty() || U.Punned || P.unseenUse(nameOf(V), In))
    return {};
  std::vector<Site> Values;
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(V)) {
    if (P.hasHiddenCallers(In) || P.unseenCall(In) || P.callsTo(In).empty())
      return {};
    Assumed.AllCallersOf.insert(In);
    for (const Call &C : P.callsTo(In))
      Values.push_back(
          {C.arguments()[Parameter->getFunctionScopeIndex()], C.Caller});
  } else if (V->getInit()) {
    Values.push_back({V->getInit(), In});
  }
  for (const Uses::Access &A : U.Accesses) {
    if (!A.Writes)
      continue;
    const auto *Assign =
        dyn_cast_or_null<BinaryOperator>(P.body(A.In).user(A.E));
    if (!Assign || Assign->getOpcode() != BO_Assign)
      return {};
    Values.push_back({Assign->getRHS(), A.In});
  }
  return Values;
}

std::vector<Site> RangeAnalysis::valuesOf(const Expr *E,
                                          const FunctionDecl *In) {
  std::vector<Site> Values;
  if (const auto *V = dyn_cast<VarDecl>(sourceOfValue(E))) {
    Values = assignedTo(V, In);
  } else if (const auto *F = cast<FunctionDecl>(sourceOfValue(E));
             P.source().isProjectCode(F->getLocation()) && !P.body(F).Broken &&
             !P.hasHiddenCallers(F) && !P.skipped().firstIn(P.extentOf(F))) {
    VariesWithBuild |=
        P.skipped().hasAlternative(P.source().locate(F->getLocation()));
    for (const Stmt *S : P.body(F).Nodes)
      if (const auto *Return = dyn_cast<ReturnStmt>(S))
        Values.push_back({Return->getRetValue(), F});
  }
  if (llvm::any_of(Values, [&](const Site &Value) {
        return !Value.E || !P.context().hasSameUnqualifiedType(
                               Value.E->getType(), E->getType());
      }))
    return {};
  return Values;
}

Range RangeAnalysis::of(const Expr *E, const FunctionDecl *In) {
  if (!E || E->isValueDependent() || E->containsErrors())
    return {};
  if (E->getType()->isRealFloatingType())
    return reals(E, In);
  if (!E->getType()->isIntegralOrEnumerationType())
    return {};
  Integers Values = integers(E, In);
  // It is empty where every evaluation is undefined.
  if (Values.isEmptySet())
    Values = allOf(E->getType());
  if (E->getType()->isSignedIntegerOrEnumerationType())
    return {Values.getSignedMin().signedRoundToDouble(),
            Values.getSignedMax().signedRoundToDouble()};
  return {Values.getUnsignedMin().roundToDouble(),
          Values.getUnsignedMax().roundToDouble()};
}

Fact<Range> rangeOf(const Expr *E, const FunctionDecl *In, const Program &P) {
  RangeAnalysis Analysis(P);
  Range Result = Analysis.of(E, In);
  Result.VariesWithBuild = Analysis.VariesWithBuild;
  return {Result, Analysis.Assumed};
}

} // namespace regfix
