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

/// Whether \p S may call \p Operator, going by its kind and an operand's type.
static bool mayCall(const Stmt *S, const FunctionDecl *Operator) {
  OverloadedOperatorKind Kind = OO_None;
  if (const auto *Site = dyn_cast<CXXOperatorCallExpr>(S))
    Kind = Site->getOperator();
  else if (const auto *Binary = dyn_cast<BinaryOperator>(S))
    Kind = BinaryOperator::getOverloadedOperator(Binary->getOpcode());
  else if (const auto *Unary = dyn_cast<UnaryOperator>(S))
    Kind = UnaryOperator::getOverloadedOperator(Unary->getOpcode());
  auto Fits = [&](const Stmt *Operand) {
    const TagDecl *Own = cast<Expr>(Operand)
                             ->IgnoreUnlessSpelledInSource()
                             ->getType()
                             ->getAsTagDecl();
    return Own && llvm::any_of(Operator->parameters(), [&](const VarDecl *V) {
             QualType Taken = V->getType().getNonReferenceType();
             // A class may be converted to another.
             return Taken->isDependentType() ||
                    declaresSameEntity(Taken->getAsTagDecl(), Own) ||
                    (Taken->isRecordType() && !Own->isEnum());
           });
  };
  return Kind == Operator->getOverloadedOperator() &&
         llvm::any_of(S->children(), Fits);
}

bool mayFindLaterOperator(const FunctionDecl *F, const Program &P) {
  auto IsFound = [&](const FunctionDecl *Operator) {
    return Operator->isOverloadedOperator() && !isa<CXXMethodDecl>(Operator) &&
           P.source().isBefore(
               F->getLocation(),
               writtenAs(Operator)->getFirstDecl()->getLocation()) &&
           anyNode(F->getBody(),
                   [&](const Stmt *S) { return mayCall(S, Operator); });
  };
  return llvm::any_of(P.functions(), IsFound) ||
         llvm::any_of(P.templates(), IsFound);
}

} // namespace regfix
