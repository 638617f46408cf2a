//===- NvccFaults.cpp - Where nvcc crashes or deviates---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Rewrite/NvccFaults.h"

namespace regfix {

static bool startsWithByte(QualType T, const ASTContext &AST) {
  T = AST.getBaseElementType(T);
  const auto *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return bytesOf(T, AST) == 1;
  return llvm::any_of(Class->bases(),
                      [&](const CXXBaseSpecifier &Base) {
                        return startsWithByte(Base.getType(), AST);
                      }) ||
         (!Class->field_empty() &&
          startsWithByte(Class->field_begin()->getType(), AST));
}

static bool mayOutlastInlining(const FunctionDecl *F, const Program &P) {
  return P.hasHiddenCallers(F) || P.unseenCall(F) ||
         (F->isExternallyVisible() &&
          (F->getTemplateSpecializationKind() ==
               TSK_ExplicitInstantiationDefinition ||
           (!F->isInlined() && !F->isTemplateInstantiation())));
}

// nvcc 13.0 drops the cast from a function's parameter to its first byte.
void requireWorkingIsLocal(QualType T, const FunctionDecl *In, Rewrite &R) {
  if (!startsWithByte(T, R.C.AST))
    return;
  for (const FunctionDecl *F : R.C.P.reaching(In))
    if (!isKernel(F) && runsOnDevice(F) && mayOutlastInlining(F, R.C.P) &&
        (isa<CXXMethodDecl>(F) ||
         llvm::any_of(F->parameters(), [](const ParmVarDecl *V) {
           QualType Target = V->getType()->getPointeeType();
           return !Target.isNull() && !Target->isScalarType();
         })))
      R.refuse(format("where '{0}' is not inlined, as under -rdc, nvcc cannot "
                      "compile a test of where its bytes lie",
                      nameOf(F)));
}

static OverloadedOperatorKind operatorOf(const Stmt *S) {
  if (const auto *Site = dyn_cast<CXXOperatorCallExpr>(S))
    return Site->getOperator();
  if (const auto *Binary = dyn_cast<BinaryOperator>(S))
    return BinaryOperator::getOverloadedOperator(Binary->getOpcode());
  const auto *Unary = dyn_cast<UnaryOperator>(S);
  return Unary ? UnaryOperator::getOverloadedOperator(Unary->getOpcode())
               : OO_None;
}

/// Whether an operator of this \p Kind that may take an \p Operand is declared
/// after \p F.
static bool isDeclaredLater(OverloadedOperatorKind Kind, const TagDecl *Operand,
                            const FunctionDecl *F, const Program &P) {
  ASTContext &AST = P.context();
  auto Takes = [&](const VarDecl *V) {
    QualType Taken = V->getType().getNonReferenceType();
    // A class may be converted to another.
    return Taken->isDependentType() ||
           declaresSameEntity(Taken->getAsTagDecl(), Operand) ||
           (Taken->isRecordType() && !Operand->isEnum());
  };
  auto IsLater = [&](const NamedDecl *D) {
    const FunctionDecl *Operator = D->getUnderlyingDecl()->getAsFunction();
    return Operator && llvm::any_of(Operator->parameters(), Takes) &&
           AST.getSourceManager().isBeforeInTranslationUnit(
               F->getLocation(), D->getCanonicalDecl()->getLocation());
  };
  for (const DeclContext *Scope :
       {F->getDeclContext(), Operand->getDeclContext()})
    for (; Scope; Scope = Scope->getParent())
      if (Scope->isFileContext() &&
          llvm::any_of(
              Scope->lookup(AST.DeclarationNames.getCXXOperatorName(Kind)),
              IsLater))
        return true;
  Span Own = P.extentOf(F);
  return Operand->isEnum() &&
         llvm::any_of(P.skipped().regions(), [&](const SkippedCode::Region &R) {
           return R.Words.contains("operator") &&
                  R.Words.contains(nameOf(Operand)) &&
                  (R.Text.File != Own.File || R.Text.Begin > Own.End);
         });
}

bool mayFindLaterOperator(const FunctionDecl *F, const Program &P) {
  auto MayBindLater = [&](const Stmt *S) {
    OverloadedOperatorKind Kind = operatorOf(S);
    return Kind != OO_None &&
           llvm::any_of(S->children(), [&](const Stmt *Operand) {
             const TagDecl *Own = cast<Expr>(Operand)
                                      ->IgnoreUnlessSpelledInSource()
                                      ->getType()
                                      ->getAsTagDecl();
             return Own && isDeclaredLater(Kind, Own, F, P);
           });
  };
  // Its lambdas and local classes become templates with it.
  Span Text = P.extentOf(F);
  return llvm::any_of(P.functions(), [&](const FunctionDecl *Inner) {
    Location At = P.source().locate(Inner->getLocation());
    return Text.contains(At.File, At.Offset) &&
           llvm::any_of(P.body(Inner).Nodes, MayBindLater);
  });
}

} // namespace regfix
