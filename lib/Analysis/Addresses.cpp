//===- Addresses.cpp - Where a pointer or lvalue leads --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Addresses.h"
#include "regfix/Analysis/Definitions.h"
#include "regfix/Analysis/LinearForm.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/TypeLoc.h"

namespace regfix {

using Step = Address::Step;

int64_t Step::bytes(const ASTContext &AST) const {
  if (Field)
    return AST.toCharUnitsFromBits(AST.getFieldOffset(Field)).getQuantity();
  if (Is != Offset)
    return Index ? bytesOf(E->getType(), AST) : 0;
  int64_t Stride = bytesOf(E->getType()->getPointeeType(), AST);
  return cast<BinaryOperator>(E)->getOpcode() == BO_Add ? Stride : -Stride;
}

/// Adds the steps that the base of \p To takes itself, and returns the operand
/// from which they start; null if it is not understood.
static const Expr *takeStep(Address &To) {
  const Expr *E = To.Base.E;
  auto Add = [&](Step::Kind Is) -> Step & {
    To.Steps.push_back({To.Base, Is, static_cast<unsigned>(To.Calls.size())});
    return To.Steps.back();
  };
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return Full->getSubExpr();
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    CastKind Kind = Cast->getCastKind();
    bool Puns = Kind == CK_BitCast || Kind == CK_LValueBitCast;
    if (Kind == CK_DerivedToBase || Kind == CK_UncheckedDerivedToBase)
      Add(Step::BaseClass);
    else if (!Puns && Kind != CK_NoOp && Kind != CK_ArrayToPointerDecay)
      return nullptr;
    if (Puns || isa<ExplicitCastExpr>(Cast))
      Add(Step::Cast);
    return Cast->getSubExpr();
  }
  if (auto S = asSubscript(E, To.Base.In)) {
    Add(isa<CallExpr>(E) ? Step::StdArrayElement : Step::Element).Index =
        S->Index;
    return S->Base;
  }
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    // A static member is no part of the object that names it.
    To.Root = dyn_cast<VarDecl>(Member->getMemberDecl());
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    if (!Field || Field->getType()->isReferenceType() ||
        Field->getParent()->isInvalidDecl())
      return nullptr;
    Add(Field->getParent()->isUnion() ? Step::UnionMember : Step::Member)
        .Field = Field;
    if (Member->isArrow())
      Add(Step::Deref);
    return Member->getBase();
  }
  if (operandOf(UO_Deref, E) || operandOf(UO_AddrOf, E)) {
    Add(E->isGLValue() ? Step::Deref : Step::AddressOf);
    return cast<UnaryOperator>(E)->getSubExpr();
  }
  if (const auto *Sum = dyn_cast<BinaryOperator>(E);
      Sum && Sum->isAdditiveOp() && Sum->getType()->isPointerType() &&
      Sum->getLHS()->getType()->isPointerType()) {
    Add(Step::Offset).Index = Sum->getRHS();
    return Sum->getLHS();
  }
  To.Root = namedVariable(dyn_cast<DeclRefExpr>(E));
  return nullptr;
}

static void extend(Address &Place, const Site &From) {
  for (const Expr *E = From.E; E; E = takeStep(Place))
    Place.Base = {E->IgnoreParens(), From.In};
}

Address addressOf(const Expr *E) {
  Address Place;
  extend(Place, {E});
  return Place;
}

const VarDecl *enclosingVariable(const Expr *E) {
  Address Place = addressOf(E->IgnoreParenImpCasts());
  return Place.hasOnly(Step::Member | Step::UnionMember | Step::Element |
                       Step::StdArrayElement | Step::BaseClass)
             ? Place.Root
             : nullptr;
}

std::optional<int64_t> constantOffset(const Address &Place, const Program &P) {
  int64_t Offset = 0;
  for (const Step &S : Place.Steps) {
    auto Count = S.Index ? constantValue(S.Index, P.context()) : 1;
    if (!Count || !llvm::isInt<32>(*Count))
      return std::nullopt;
    Offset += *Count * S.bytes(P.context());
  }
  return Offset;
}

namespace {

/// Follows an address back through variables and calls, and shows each end to a
/// visitor until that returns false. An end with no root is unknown.
struct Tracer {
  bool follow(const Site &From, Address Place = {}, unsigned Depth = 0);
  std::optional<std::vector<Definition>>
  definitionsOfBase(const Address &Place);

  const Program &P;
  llvm::function_ref<bool(const Address &)> Visit;
  /// With these, it visits all ends, as a proof needs. Without, it visits a few
  /// of those that the AST shows in device code.
  Assumptions *Assumed = nullptr;
  unsigned Followed = 0;
};

} // namespace

/// The objects on which the AST calls \p Method. A construction is its own.
static std::vector<Definition> objectsOf(const FunctionDecl *Method,
                                         const Program &P) {
  std::vector<Definition> Objects;
  for (const Call &C : P.callsTo(Method)) {
    const Expr *Object = C.E;
    if (const auto *Member = dyn_cast<CXXMemberCallExpr>(C.E))
      Object = Member->getImplicitObjectArgument();
    else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(C.E))
      Object = Operator->getArg(0);
    Objects.push_back({{Object, C.Caller}, &C});
  }
  return Objects;
}

std::optional<std::vector<Definition>>
Tracer::definitionsOfBase(const Address &Place) {
  auto [E, In] = Place.Base;
  // In a lambda, `this` is not the object on which it is called.
  if (isa<CXXThisExpr>(E) && In && !isLambdaCallOperator(In)) {
    if (Assumed)
      Assumed->AllCallersOf.insert(In);
    if (Assumed && P.hasHiddenCallers(In))
      return std::nullopt;
    return objectsOf(In, P);
  }
  // A load through a reference gives another pointer than its definition.
  const VarDecl *V = isLoad(E) ? namedVariable(E) : Place.Root;
  if (!V || V->getType()->isReferenceType() == isLoad(E) ||
      (!Assumed && ownerOf(V) != In) ||
      (isa<ParmVarDecl>(V) && ownerOf(V) && isKernel(ownerOf(V))))
    return std::nullopt;
  std::vector<Definition> Values =
      (Assumed ? definitionsOf(V, P).assuming(*Assumed)
               : visibleDefinitionsOf(V, P))
          .ifNeverAssigned();
  return Values.empty() ? std::nullopt : std::optional(Values);
}

bool Tracer::follow(const Site &From, Address Place, unsigned Depth) {
  // `int *p = p` has no end, and callers multiply.
  constexpr unsigned MaxDepth = 16, MaxCalls = 4, MaxFollowed = 128;
  if (!Assumed && (++Followed > MaxFollowed || Place.Calls.size() > MaxCalls))
    return true;
  extend(Place, From);
  if (Place.Root && !Place.Root->getType()->isReferenceType())
    return Visit(Place);
  auto Values = definitionsOfBase(Place);
  Place.Root = nullptr;
  if (!Values || Depth == MaxDepth)
    return Visit(Place);
  Place.Steps.push_back(
      {Place.Base, isLoad(Place.Base.E) ? Step::Load : Step::Binding});
  return llvm::all_of(*Values, [&](const Definition &Value) {
    if (!Assumed && Value.Passing && !(Value.In && runsOnDevice(Value.In)))
      return true;
    Address Next = Place;
    if (Value.Passing)
      Next.Calls.push_back(*Value.Passing);
    return follow(Value, std::move(Next), Depth + 1);
  });
}

std::vector<Address> addressesOf(const Site &E, const Program &P) {
  std::vector<Address> Found;
  auto Collect = [&](const Address &Place) {
    if (Place.Root && Place.hasOnly(~Step::BaseClass))
      Found.push_back(Place);
    return true;
  };
  Tracer{P, Collect}.follow(E);
  return Found;
}

std::vector<SourceLocation> localObjectsOf(const Site &E, const Program &P) {
  std::vector<SourceLocation> Found;
  auto Collect = [&](const Address &Place) {
    if (Place.Root && isAutomatic(Place.Root))
      Found.push_back(Place.Root->getLocation());
    else if (isa<MaterializeTemporaryExpr>(Place.Base.E))
      Found.push_back(Place.Base.E->getBeginLoc());
    return true;
  };
  Tracer{P, Collect}.follow(E);
  return Found;
}

Fact<bool> isThreadPrivate(const Site &E, const Program &P) {
  auto IsPrivate = [&](const Address &Place) {
    // Arithmetic may leave the variable.
    if (!Place.hasOnly(~Step::Offset))
      return false;
    if (!isa<CXXConstructExpr>(Place.Base.E))
      return Place.Root ? isAutomatic(Place.Root)
                        : isa<MaterializeTemporaryExpr>(Place.Base.E);
    return llvm::any_of(P.body(Place.Base.In).Locals, [&](const VarDecl *V) {
      return isAutomatic(V) && V->getInit() &&
             V->getInit()->IgnoreImplicit() == Place.Base.E;
    });
  };
  Assumptions Assumed;
  bool Holds = Tracer{P, IsPrivate, &Assumed}.follow(E);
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
  // Another build may name another array here, or declare this one anew.
  if (P.variation().otherDeclarationOf(D) ||
      P.skipped().firstIn(P.source().extent(E->getSourceRange())))
    return {Elements, nullptr, true};
  auto Array = D->getTypeSourceInfo()
                   ->getTypeLoc()
                   .getUnqualifiedLoc()
                   .getAs<ArrayTypeLoc>();
  for (; Array && Dimension != 0; --Dimension)
    Array = Array.getElementLoc().getUnqualifiedLoc().getAs<ArrayTypeLoc>();
  return {Elements, Array ? Array.getSizeExpr() : nullptr,
          P.variation().ofType(D)};
}

/// Whether \p Place is `array`, `&array[0]` or `&object` for a whole variable.
/// Code that makes a pointer of a row or a member walks on into what follows.
static bool isStartOfVariable(const Address &Place, const Program &P) {
  bool TakesAddress = false;
  for (const Step &S : Place.Steps) {
    if (!(S.Is & (Step::AddressOf | Step::Cast | Step::Load)) &&
        !(S.Is == Step::Element && TakesAddress &&
          literalValue(S.Index, P) == 0))
      return false;
    TakesAddress = S.Is == Step::AddressOf;
  }
  return Place.Root && isa<DeclRefExpr>(Place.Base.E);
}

Fact<std::optional<Extent>> extentOf(const Subscript &S, const Program &P) {
  const ASTContext &AST = P.context();
  unsigned Bytes = bytesOf(S.E->getType(), AST);
  if (Bytes == 0)
    return {std::nullopt};
  if (S.Member)
    return {
        Extent{bytesOf(S.Member->getType(), AST) / Bytes, nullptr,
               P.variation().ofMemberType(S.Member, namedVariable(S.Base))}};
  const Expr *Base = S.Base->IgnoreParenImpCasts();
  if (isa<CXXOperatorCallExpr>(S.E))
    return {declaredExtent(Base, bytesOf(S.Base->getType(), AST) / Bytes, P)};
  if (unsigned Total = bytesOf(Base->getType(), AST);
      Total != 0 && Base->getType()->isArrayType() &&
      !isa<UnaryOperator, ExplicitCastExpr>(Base))
    return {declaredExtent(Base, Total / Bytes, P)};

  std::optional<Extent> Common;
  auto Agrees = [&](const Address &Place) {
    QualType T = Place.Base.E->getType();
    unsigned Total = isStartOfVariable(Place, P) ? bytesOf(T, AST) : 0;
    if (Total == 0 || Total % Bytes != 0)
      return false;
    Extent One = declaredExtent(Place.Base.E, Total / Bytes, P);
    if (const auto *Array = AST.getAsConstantArrayType(T);
        !Array || Array->getZExtSize() != One.Elements)
      One.Declared = nullptr;
    if (!Common)
      Common = One;
    // No one spelling then follows both sizes.
    else if ((Common->VariesWithBuild || One.VariesWithBuild) &&
             !haveSameText(Common->Declared, One.Declared, P))
      Common = {Common->Elements, nullptr, true};
    return Common->Elements == One.Elements;
  };
  Assumptions Assumed;
  // The object of a method with no calls has no place to agree or disagree.
  if (!Tracer{P, Agrees, &Assumed}.follow({S.Base, S.In}) ||
      llvm::any_of(Assumed.AllCallersOf,
                   [&](auto *F) { return P.callsTo(F).empty(); }))
    return {std::nullopt};
  return {Common, Assumed};
}

} // namespace regfix
