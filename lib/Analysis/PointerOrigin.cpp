//===- PointerOrigin.cpp - The allocations behind a pointer ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/PointerOrigin.h"
#include "regfix/Analysis/Definitions.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/LinearForm.h"

namespace regfix {
namespace {

class OriginAnalysis {
public:
  explicit OriginAnalysis(const Program &P) : P(P) {}

  Origins ofValue(const Expr *E);
  Origins ofPlace(const Place &Where);

  Assumptions Assumed;

private:
  void addWrites(const Place &Where, const Reference &Ref, Origins &Result);
  Origins ofPart(const Expr *Whole, StringRef Path);

  const Program &P;
  std::set<Place> Open;
};

} // namespace

std::optional<Place> placeOf(const Expr *E, const Program &P) {
  using Step = Address::Step;
  Address Part = addressOf(E->IgnoreParenImpCasts());
  if (!Part.Root || Part.Root->getType()->isReferenceType() ||
      !isa<DeclRefExpr>(Part.Base.E) ||
      !Part.hasOnly(Step::Member | Step::Element | Step::BaseClass))
    return std::nullopt;
  Place Found{Part.Root->getCanonicalDecl()};
  for (const Step &S : llvm::reverse(Part.Steps)) {
    // A path has no room for the class in `object.Base::member`.
    if (const auto *Member = dyn_cast_or_null<MemberExpr>(S.E);
        Member && Member->hasQualifier())
      return std::nullopt;
    if (S.Field)
      Found.Path += "." + nameOf(S.Field);
    else if (auto Index = literalValue(S.Index, P))
      Found.Path += format("[{0}]", *Index);
    else if (S.Index)
      return std::nullopt;
  }
  return Found;
}

void Origins::add(const Origins &Other) {
  Allocations.insert(Other.Allocations.begin(), Other.Allocations.end());
  Unknown |= Other.Unknown;
}

bool Origins::mayOverlap(const Origins &Other) const {
  return Unknown || Other.Unknown ||
         llvm::any_of(Allocations, [&](const Expr *Site) {
           return Other.Allocations.contains(Site);
         });
}

Origins OriginAnalysis::ofValue(const Expr *E) {
  if (E->isNullPointerConstant(P.context(),
                               Expr::NPC_ValueDependentIsNotNull) ||
      isa<ImplicitValueInitExpr>(E))
    return {};
  if (P.variation().ofStatement(E))
    return {.Unknown = true};
  E = E->IgnoreParenCasts();
  if (const auto *Op = dyn_cast<BinaryOperator>(E);
      Op && Op->isAdditiveOp() && Op->getLHS()->getType()->isPointerType() &&
      Op->getType()->isPointerType())
    return ofValue(Op->getLHS());
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E)) {
    Origins Both = ofValue(Choice->getTrueExpr());
    Both.add(ofValue(Choice->getFalseExpr()));
    return Both;
  }
  auto Where = E->getType()->isPointerType() ? placeOf(E, P) : std::nullopt;
  return Where ? ofPlace(*Where) : Origins{.Unknown = true};
}

/// The origins of the pointer at \p Path in the value \p Whole.
Origins OriginAnalysis::ofPart(const Expr *Whole, StringRef Path) {
  if (Path.empty())
    return ofValue(Whole);
  // A derived class may have a member of the same name as its base's.
  if (!P.context().hasSameUnqualifiedType(
          Whole->getType(),
          Whole->IgnoreImplicit()->IgnoreParenImpCasts()->getType()))
    return {.Unknown = true};
  Whole = Whole->IgnoreImplicit();
  if (const auto *New = dyn_cast<CXXConstructExpr>(Whole);
      New && New->getConstructor()->isTrivial())
    return New->getNumArgs() == 0 ? Origins() : ofPart(New->getArg(0), Path);
  if (const auto *List = dyn_cast<InitListExpr>(Whole)) {
    if (List->isTransparent())
      return ofPart(List->getInit(0), Path);
    StringRef Step = Path.take_front(Path.find_first_of(".[", 1));
    unsigned Index = ~0U;
    if (const auto *Class = List->getType()->getAsCXXRecordDecl()) {
      unsigned Position = Class->getNumBases();
      for (const FieldDecl *Field : Class->fields()) {
        if ("." + nameOf(Field) == Step)
          Index = Position;
        // The list has no item for such a member.
        Position += !Field->isUnnamedBitField();
      }
    } else {
      llvm::to_integer(Step.trim("[]"), Index);
    }
    if (Index != ~0U) {
      const Expr *Item = Index < List->getNumInits() ? List->getInit(Index)
                                                     : List->getArrayFiller();
      return Item ? ofPart(Item, Path.substr(Step.size()))
                  : Origins{.Unknown = true};
    }
  }
  auto Where = placeOf(Whole, P);
  return Where ? ofPlace({Where->Root, Where->Path + Path.str()})
               : Origins{.Unknown = !isa<ImplicitValueInitExpr>(Whole)};
}

void OriginAnalysis::addWrites(const Place &Where, const Reference &Ref,
                               Origins &Result) {
  const Body &B = P.body(Ref.In);
  // Climb to the largest part of the variable that the use names.
  const Expr *Part = Ref.E;
  for (const Stmt *Outer = Part; (Outer = B.user(Outer)) && isa<Expr>(Outer);) {
    const auto *Cast = dyn_cast<CastExpr>(Outer);
    if (Cast && Cast->getCastKind() == CK_ArrayToPointerDecay)
      continue;
    auto Named = Cast ? std::nullopt : placeOf(cast<Expr>(Outer), P);
    if (!Named || Named->Root != Where.Root)
      break;
    Part = cast<Expr>(Outer);
  }
  std::string Used = placeOf(Part, P)->Path;
  StringRef Rest = Where.Path;
  const Stmt *User = B.user(Part);
  bool IsOther = !Rest.consume_front(Used) ||
                 (!Rest.empty() && isIdentifierChar(Rest.front()));
  // The address of any part leads to the others too.
  if (IsOther && !operandOf(UO_AddrOf, User) && !Part->getType()->isArrayType())
    return;

  if (User && modifiedBy(User) && modifiedBy(User)->IgnoreParens() == Part) {
    // Arithmetic stays within the allocation.
    if (const BinaryOperator *Op = asAssignment(User))
      Result.add(ofPart(Op->getRHS(), Rest));
    else if (const auto *Copy = dyn_cast<CallExpr>(User))
      Result.add(ofPart(Copy->getArg(Copy->getNumArgs() - 1), Rest));
    // The result of `p = q` is p again, to which a reference can be bound.
    Result.Unknown |=
        cast<Expr>(User)->isGLValue() &&
        isa_and_nonnull<Expr, DeclStmt, ReturnStmt>(B.user(User)) &&
        !isLoad(B.user(User));
    return;
  }
  const Stmt *Argument = Part;
  for (; isa_and_nonnull<CastExpr, UnaryOperator, ConditionalOperator>(User);
       User = B.user(User)) {
    if (isLoad(User))
      return;
    Argument = User;
  }
  const auto *New = dyn_cast_or_null<CXXConstructExpr>(User);
  const auto *Site = dyn_cast_or_null<CallExpr>(User);
  StringRef Name = libraryCallee(Site, P);
  bool Allocates = llvm::is_contained({"cudaMalloc", "cudaMallocManaged",
                                       "cudaMallocAsync", "cudaMallocPitch"},
                                      Name) &&
                   Site->getArg(0)->IgnoreParens() == Argument;
  if (Allocates && IsOther)
    return;
  if (Allocates && Rest.empty())
    Result.Allocations.insert(Site);
  else if (!isa_and_nonnull<UnaryExprOrTypeTraitExpr>(User) &&
           !(New && New->getConstructor()->isTrivial()) &&
           (Name != "cudaMemcpyToSymbol" || !B.within(Part, Site->getArg(1))))
    Result.Unknown = true;
}

Origins OriginAnalysis::ofPlace(const Place &Where) {
  // A cycle adds nothing that its first visit does not find.
  if (!Open.insert(Where).second)
    return {};
  const VarDecl *V = Where.Root;
  const FunctionDecl *Owner = ownerOf(V);
  Origins Result{.Unknown = P.unseenUse(nameOf(V), Owner).has_value() ||
                            !V->hasDefinition() || V->isStaticDataMember() ||
                            mayPointIntoItself(V->getType())};
  if (isa<ParmVarDecl>(V)) {
    Assumed.AllCallersOf.insert(Owner);
    Result.Unknown |= P.callsTo(Owner).empty() || P.hasHiddenCallers(Owner) ||
                      P.unseenCall(Owner);
  }
  for (const Definition &First : initialValuesOf(V, P))
    Result.add(ofPart(First.E, Where.Path));
  if (!Owner)
    Assumed.AllUsesOf.insert(V);
  for (const Reference &Ref : P.referencesTo(V))
    addWrites(Where, Ref, Result);
  Open.erase(Where);
  return Result;
}

Fact<Origins> originsOf(const Expr *Pointer, const Program &P) {
  OriginAnalysis Analysis(P);
  Origins Found = Analysis.ofValue(Pointer);
  return {Found, Analysis.Assumed};
}

Fact<Origins> originsOf(const Place &Pointer, const Program &P) {
  OriginAnalysis Analysis(P);
  Origins Found = Analysis.ofPlace(Pointer);
  return {Found, Analysis.Assumed};
}

} // namespace regfix
