//===- UnsetMembers.cpp - Members that a constructor leaves out -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Hazards/UnsetMembers.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"

namespace regfix {

static const CXXConstructorDecl *constructorIn(const Expr *Init) {
  const auto *New = dyn_cast<CXXConstructExpr>(Init->IgnoreImplicit());
  return New ? cast<CXXConstructorDecl>(representative(New->getConstructor()))
             : nullptr;
}

/// The members that the constructor \p F names; nothing if it may reach the
/// others too.
static std::optional<llvm::DenseSet<const Decl *>>
membersNamedBy(const CXXConstructorDecl *F, const Program &P) {
  const Body &B = P.body(F);
  if (B.Broken || F->isDelegatingConstructor() ||
      P.skipped().firstIn(P.extentOf(F)))
    return std::nullopt;
  // A base may cast itself to the whole object.
  for (const CXXCtorInitializer *One : F->inits()) {
    const CXXConstructorDecl *Base = constructorIn(One->getInit());
    if (One->isBaseInitializer() &&
        (!Base || (!Base->isTrivial() && !membersNamedBy(Base, P))))
      return std::nullopt;
  }
  llvm::DenseSet<const Decl *> Named;
  for (const Stmt *S : B.Nodes) {
    if (!isa<CXXThisExpr>(S))
      continue;
    const auto *Member = dyn_cast_or_null<MemberExpr>(B.user(S));
    if (!Member || !isa<FieldDecl>(Member->getMemberDecl()))
      return std::nullopt;
    // `memset(&x, 0, 12)` sets the members after x too.
    if (const auto *Op = dyn_cast_or_null<UnaryOperator>(B.user(Member));
        Op && Op->getOpcode() == UO_AddrOf)
      return std::nullopt;
    Named.insert(Member->getMemberDecl());
  }
  return Named;
}

/// \p Part is the one that \p Init initialises.
static void addUnsetMembers(const Expr *Init, const UnsetMember &Part,
                            const Program &P, std::vector<UnsetMember> &To) {
  const auto *New = dyn_cast<CXXConstructExpr>(Init->IgnoreImplicit());
  if (!New || New->requiresZeroInitialization())
    return;
  const CXXConstructorDecl *Called = constructorIn(New);
  const CXXRecordDecl *Class = Called->getParent();
  if (Called->isTrivial()) {
    if (Called->isDefaultConstructor() && Part.Field)
      To.push_back(Part);
    return;
  }
  auto Named = membersNamedBy(Called, P);
  if (!Named || Class->isUnion() || Class->isInvalidDecl() ||
      (Part.Field && New->getType()->isArrayType()))
    return;

  const ASTRecordLayout &Layout = P.context().getASTRecordLayout(Class);
  llvm::DenseMap<const Decl *, const Expr *> Initializers;
  for (const CXXCtorInitializer *One : Called->inits()) {
    if (One->isAnyMemberInitializer())
      Initializers[One->getAnyMember()] = One->getInit();
    else if (!One->isBaseVirtual())
      addUnsetMembers(
          One->getInit(),
          {nullptr, Part.Path,
           Part.Offset + Layout
                             .getBaseClassOffset(
                                 One->getBaseClass()->getAsCXXRecordDecl())
                             .getQuantity()},
          P, To);
  }
  for (const FieldDecl *Field : Class->fields()) {
    if (Field->isBitField() || !Field->getIdentifier() ||
        Field->isZeroSize(P.context()) || Named->contains(Field))
      continue;
    UnsetMember Member{Field, Part.Path + "." + nameOf(Field),
                       Part.Offset + (P.context().getFieldOffset(Field) / 8)};
    if (Initializers.contains(Field))
      addUnsetMembers(Initializers[Field], Member, P, To);
    else
      To.push_back(std::move(Member));
  }
}

std::vector<UnsetMember> unsetMembersOf(const VarDecl *V, const Program &P) {
  std::vector<UnsetMember> All;
  if (V->hasLocalStorage() && !V->hasAttr<CUDASharedAttr>() &&
      !V->isInvalidDecl() && !V->isImplicit() && V->getIdentifier() &&
      !V->getType()->isReferenceType() &&
      !V->getType().isConstant(P.context()) && V->getInit())
    addUnsetMembers(V->getInit(), {}, P, All);
  return All;
}

} // namespace regfix
