//===- NvccFaults.cpp - Code on which nvcc crashes ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Rewrite/NvccFaults.h"
#include "regfix/Dialect/Cuda.h"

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

// nvcc 13.0 drops the cast from a function's parameter to its first byte. That
// function has to outlast inlining, as one does that -rdc exports.
void requireWorkingIsLocal(QualType T, const FunctionDecl *In, Rewrite &R) {
  if (!startsWithByte(T, R.C.AST))
    return;
  for (const FunctionDecl *F : R.C.P.reaching(In))
    if (!isKernel(F) && runsOnDevice(F) && F->isExternallyVisible() &&
        !F->isInlined() && !F->isTemplateInstantiation() &&
        (isa<CXXMethodDecl>(F) ||
         llvm::any_of(F->parameters(), [](const ParmVarDecl *V) {
           QualType Target = V->getType()->getPointeeType();
           return !Target.isNull() && !Target->isScalarType();
         })))
      R.refuse(format("under -rdc, nvcc cannot compile a test of where the "
                      "bytes in '{0}' lie; make it static",
                      nameOf(F)));
}

} // namespace regfix
