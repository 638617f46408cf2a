//===- Packing.cpp - Members without their alignment ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Packing.h"

using namespace clang;

namespace regfix {

bool isUnderaligned(const FieldDecl *Field) {
  const ASTContext &AST = Field->getASTContext();
  return !Field->isBitField() && !Field->getParent()->isInvalidDecl() &&
         bytesOf(Field->getType(), AST) != 0 &&
         AST.getDeclAlign(Field) < AST.getTypeAlignInChars(Field->getType());
}

/// Whether \p E converts a packed object, or a pointer to one, to a base class.
static bool isBaseOfPacked(const Expr *E) {
  const auto *Cast = dyn_cast<CastExpr>(E->IgnoreParens());
  if (!Cast)
    return false;
  auto IsPacked = [](const CXXRecordDecl *Class) {
    return Class && (Class->hasAttr<MaxFieldAlignmentAttr>() ||
                     Class->hasAttr<PackedAttr>());
  };
  return isBaseOfPacked(Cast->getSubExpr()) ||
         (!Cast->path_empty() &&
          (IsPacked(Cast->getSubExpr()
                        ->getType()
                        ->getPointeeOrArrayElementType()
                        ->getAsCXXRecordDecl()) ||
           llvm::any_of(Cast->path(), [&](const CXXBaseSpecifier *Base) {
             return IsPacked(Base->getType()->getAsCXXRecordDecl());
           })));
}

bool isUnderaligned(const Expr *E) {
  if (isBaseOfPacked(E))
    return true;
  E = E->IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return Element->getBase()
               ->IgnoreParenImpCasts()
               ->getType()
               ->isArrayType() &&
           isUnderaligned(Element->getBase());
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
    return isUnderaligned(Choice->getTrueExpr()) ||
           isUnderaligned(Choice->getFalseExpr());
  const auto *Member = dyn_cast<MemberExpr>(E);
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  return Field && (isUnderaligned(Field) ||
                   (Member->isArrow() ? isBaseOfPacked(Member->getBase())
                                      : isUnderaligned(Member->getBase())));
}

} // namespace regfix
