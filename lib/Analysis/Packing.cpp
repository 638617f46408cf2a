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

bool isUnderaligned(const Expr *E) {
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
                   (!Member->isArrow() && isUnderaligned(Member->getBase())));
}

} // namespace regfix
