//===- NvccFaults.cpp - Where nvcc crashes --------------------------------===//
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

} // namespace regfix
