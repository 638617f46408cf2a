//===- Indexing.cpp - What subscripts depend on ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Indexing.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/TypeLoc.h"

namespace regfix {

constexpr unsigned MaxDepth = 6;

bool Dependence::needsRunTime() const {
  return OnData ||
         llvm::any_of(Loops, [](const Repeat &C) { return !C.HasFixedTrips; });
}

/// The expressions that can give \p V its only value: the initialiser, or the
/// argument of each call. Empty if \p V is reseated or has unknown sources.
/// The functions whose callers this relies on are added to \p Closed.
static std::vector<Site> sourcesOf(const VarDecl *V, const Program &P,
                                   FunctionSet &Closed) {
  const FunctionDecl *Owner = ownerOf(V);
  if (!V->hasLocalStorage() || P.body(Owner).Broken ||
      (!V->getType()->isReferenceType() &&
       (!usesOf(V, P).isConstant() || P.unseenUse(nameOf(V), Owner))))
    return {};
  const auto *Parameter = dyn_cast<ParmVarDecl>(V);
  if (!Parameter)
    return V->getInit() ? std::vector<Site>{{V->getInit(), Owner}}
                        : std::vector<Site>();
  if (isKernel(Owner) || P.hasHiddenCallers(Owner))
    return {};
  Closed.insert(Owner);
  std::vector<Site> Arguments;
  for (const Call &C : P.callsTo(Owner))
    Arguments.push_back(
        {C.arguments()[Parameter->getFunctionScopeIndex()], C.Caller});
  return Arguments;
}

static void collect(const Site &At, const Program &P, Dependence &Result,
                    unsigned Depth) {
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
    Dependence Ends;
    collect({Loop->Start, At.In}, P, Ends, Depth + 1);
    collect({Loop->bound(), At.In}, P, Ends, Depth + 1);
    if (!Ends.needsRunTime())
      llvm::append_range(Result.Loops, Ends.Loops);
    Result.Loops.push_back({*Loop, At.In, !Ends.needsRunTime()});
  } else {
    FunctionSet Unneeded;
    std::vector<Site> Sources = sourcesOf(V, P, Unneeded);
    Result.OnData = Sources.empty();
    for (const Site &Source : Sources)
      collect(Source, P, Result, Depth + 1);
  }
}

Dependence dependenceOf(const Expr *E, const FunctionDecl *In,
                        const Program &P) {
  Dependence Result;
  collect({E, In}, P, Result, 0);
  return Result;
}

/// Whether \p Cast leads to the same address as its operand.
static bool keepsAddress(const CastExpr *Cast) {
  return llvm::is_contained(
      {CK_NoOp, CK_BitCast, CK_LValueBitCast, CK_ArrayToPointerDecay},
      Cast->getCastKind());
}

static bool isThreadPrivate(const Site &At, const Program &P,
                            FunctionSet &Closed, unsigned Depth) {
  auto Holds = [&](const Expr *Next, const FunctionDecl *In) {
    return Depth < 4 * MaxDepth &&
           isThreadPrivate({Next, In}, P, Closed, Depth + 1);
  };
  auto AllSourcesHold = [&](const VarDecl *V) {
    std::vector<Site> Sources =
        V ? sourcesOf(V, P, Closed) : std::vector<Site>();
    return !Sources.empty() && llvm::all_of(Sources, [&](const Site &S) {
      return Holds(S.E, S.In);
    });
  };
  const Expr *E = At.E->IgnoreParens();
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return Cast->getCastKind() == CK_LValueToRValue
               ? AllSourcesHold(namedVariable(Cast))
               : (keepsAddress(Cast) ||
                  llvm::is_contained(
                      {CK_DerivedToBase, CK_UncheckedDerivedToBase},
                      Cast->getCastKind())) &&
                     Holds(Cast->getSubExpr(), At.In);
  if (const VarDecl *V = namedVariable(E))
    return V->getType()->isReferenceType()
               ? AllSourcesHold(V)
               : V->hasLocalStorage() && !V->hasAttr<CUDASharedAttr>();
  if (auto Element = asSubscript(E, At.In))
    return Holds(Element->Base, At.In);
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return isa<FieldDecl>(Member->getMemberDecl()) &&
           !Member->getMemberDecl()->getType()->isReferenceType() &&
           Holds(Member->getBase(), At.In);
  if (const auto *Op = dyn_cast<UnaryOperator>(E))
    return llvm::is_contained({UO_AddrOf, UO_Deref}, Op->getOpcode()) &&
           Holds(Op->getSubExpr(), At.In);
  if (!isa<CXXThisExpr>(E))
    return isa<MaterializeTemporaryExpr>(E);
  Closed.insert(At.In);
  return !P.hasHiddenCallers(At.In) &&
         llvm::all_of(P.callsTo(At.In), [&](const Call &C) {
           if (const auto *Member = dyn_cast<CXXMemberCallExpr>(C.E))
             return Holds(Member->getImplicitObjectArgument(), C.Caller);
           if (isa<CXXConstructExpr>(C.E))
             return llvm::any_of(
                 P.body(C.Caller).Locals, [&](const VarDecl *V) {
                   return V->getInit() &&
                          V->getInit()->IgnoreImplicit() == C.E &&
                          V->hasLocalStorage() && !V->hasAttr<CUDASharedAttr>();
                 });
           const auto *Operator = dyn_cast<CXXOperatorCallExpr>(C.E);
           return Operator && Holds(Operator->getArg(0), C.Caller);
         });
}

Fact<bool> isThreadPrivate(const Site &E, const Program &P) {
  Assumptions Assumed;
  bool Holds = isThreadPrivate(E, P, Assumed.AllCallersOf, 0);
  return {Holds, Assumed};
}

/// The extent of the array \p E, with the size as its declaration spells it.
static Extent declaredExtent(const Expr *E, uint64_t Elements,
                             const Program &P) {
  unsigned Dimension = 0;
  for (; isa<ArraySubscriptExpr>(E); ++Dimension)
    E = cast<ArraySubscriptExpr>(E)->getBase()->IgnoreParenImpCasts();
  const VarDecl *V = namedVariable(E);
  const DeclaratorDecl *D = V;
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    D = dyn_cast<DeclaratorDecl>(Member->getMemberDecl());
  if (!D || !D->getTypeSourceInfo())
    return {Elements};
  auto Array = D->getTypeSourceInfo()
                   ->getTypeLoc()
                   .getUnqualifiedLoc()
                   .getAs<ArrayTypeLoc>();
  for (; Array && Dimension != 0; --Dimension)
    Array = Array.getElementLoc().getUnqualifiedLoc().getAs<ArrayTypeLoc>();
  return {Elements, Array ? Array.getSizeExpr() : nullptr,
          P.variation().ofType(D)};
}

static std::optional<Extent> extentBehind(const Site &Pointer, unsigned Bytes,
                                          const Program &P, FunctionSet &Closed,
                                          unsigned Depth) {
  const ASTContext &AST = P.context();
  const Expr *E = Pointer.E->IgnoreParens();
  // Only `array[i]` stays within a row or a member. Code that makes a pointer
  // of one does walk on into what follows it.
  bool IsPlainSubscript = Depth == 0;
  for (const CastExpr *Cast; (Cast = dyn_cast<CastExpr>(E));
       E = Cast->getSubExpr()->IgnoreParens()) {
    if (!keepsAddress(Cast) &&
        !(Cast->getCastKind() == CK_LValueToRValue && namedVariable(Cast)))
      return std::nullopt;
    IsPlainSubscript &= isa<ImplicitCastExpr>(Cast);
  }
  const auto *Op = dyn_cast<UnaryOperator>(E);
  if (Op && Op->getOpcode() == UO_AddrOf) {
    IsPlainSubscript = false;
    E = Op->getSubExpr()->IgnoreParens();
    if (const auto *First = dyn_cast<ArraySubscriptExpr>(E);
        First && constantValue(First->getIdx(), AST) == 0)
      return extentBehind({First->getBase(), Pointer.In}, Bytes, P, Closed,
                          Depth + 1);
  } else if (!E->getType()->isArrayType()) {
    const VarDecl *V = namedVariable(E);
    std::optional<Extent> Common;
    if (!V || V->getType()->isReferenceType() || Depth > MaxDepth)
      return std::nullopt;
    for (const Site &Source : sourcesOf(V, P, Closed)) {
      auto One = extentBehind(Source, Bytes, P, Closed, Depth + 1);
      if (!One || (Common && Common->Elements != One->Elements))
        return std::nullopt;
      if (!Common)
        Common = One;
      // No one spelling then follows both sizes.
      else if ((Common->VariesWithBuild || One->VariesWithBuild) &&
               !haveSameText(Common->Declared, One->Declared, P))
        Common = {One->Elements, nullptr, true};
    }
    return Common;
  }

  const VarDecl *Whole = namedVariable(E);
  const auto *Array = AST.getAsConstantArrayType(E->getType());
  unsigned Total = bytesOf(E->getType(), AST);
  bool SameElements = Array && bytesOf(Array->getElementType(), AST) == Bytes;
  if (Total == 0 || Total % Bytes != 0 ||
      (!(Whole && !Whole->getType()->isReferenceType()) &&
       (!IsPlainSubscript || !SameElements || isa<UnaryOperator>(E))))
    return std::nullopt;
  Extent Result = declaredExtent(E, Total / Bytes, P);
  if (!SameElements)
    Result.Declared = nullptr;
  return Result;
}

Fact<std::optional<Extent>> extentOf(const Subscript &S, const Program &P) {
  unsigned Bytes = bytesOf(S.E->getType(), P.context());
  if (Bytes == 0)
    return {std::nullopt};
  if (S.Member)
    return {Extent{bytesOf(S.Member->getType(), P.context()) / Bytes, nullptr,
                   P.variation().ofType(S.Member)}};
  if (isa<CXXOperatorCallExpr>(S.E))
    return {declaredExtent(S.Base->IgnoreParenImpCasts(),
                           bytesOf(S.Base->getType(), P.context()) / Bytes, P)};
  Assumptions Assumed;
  auto Found = extentBehind({S.Base, S.In}, Bytes, P, Assumed.AllCallersOf, 0);
  return {Found, Assumed};
}

} // namespace regfix
