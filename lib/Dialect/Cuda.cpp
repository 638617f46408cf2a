//===- Cuda.cpp - CUDA's attributes and built-in variables ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Dialect/Cuda.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringSwitch.h"

namespace regfix {

bool isKernel(const FunctionDecl *F) { return F->hasAttr<CUDAGlobalAttr>(); }

bool isMarkedForDevice(const FunctionDecl *F) {
  const auto *Device = F->getAttr<CUDADeviceAttr>();
  return Device && !Device->isImplicit();
}

const FunctionDecl *functionAround(const FunctionDecl *F) {
  if (!isLambdaCallOperator(F))
    return nullptr;
  return dyn_cast_or_null<FunctionDecl>(
      cast<CXXMethodDecl>(F)->getParent()->getParentFunctionOrMethod());
}

bool runsOnDevice(const FunctionDecl *F) {
  // Clang marks every lambda for both sides; nvcc goes by its surroundings.
  const auto *Device = F->getAttr<CUDADeviceAttr>();
  if (isLambdaCallOperator(F) && (!Device || Device->isImplicit())) {
    const FunctionDecl *Outer = functionAround(F);
    return Outer && runsOnDevice(Outer);
  }
  return isKernel(F) || Device;
}

bool runsOnHost(const FunctionDecl *F) {
  return !isKernel(F) &&
         (F->hasAttr<CUDAHostAttr>() || !F->hasAttr<CUDADeviceAttr>());
}

bool isAutomatic(const VarDecl *V) {
  return V->hasLocalStorage() && !V->hasAttr<CUDASharedAttr>();
}

static std::optional<BuiltinVariable> builtinWithMember(const Decl *Member,
                                                        Source &Text) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Member->getDeclContext());
  if (!Class || Text.isProjectCode(Class->getLocation()))
    return std::nullopt;
  return llvm::StringSwitch<std::optional<BuiltinVariable>>(Class->getName())
      .Case("__cuda_builtin_threadIdx_t", BuiltinVariable::ThreadIdx)
      .Case("__cuda_builtin_blockIdx_t", BuiltinVariable::BlockIdx)
      .Case("__cuda_builtin_blockDim_t", BuiltinVariable::BlockDim)
      .Case("__cuda_builtin_gridDim_t", BuiltinVariable::GridDim)
      .Default(std::nullopt);
}

std::optional<BuiltinRead> asBuiltinRead(const Expr *E, Source &Text) {
  const auto *Pseudo = dyn_cast<PseudoObjectExpr>(E);
  const auto *Ref =
      Pseudo ? dyn_cast<MSPropertyRefExpr>(Pseudo->getSyntacticForm())
             : nullptr;
  auto Of =
      Ref ? builtinWithMember(Ref->getPropertyDecl(), Text) : std::nullopt;
  if (!Of)
    return std::nullopt;
  // Clang hides any other operand, and its side effects, from the analyses.
  const Expr *Base = Ref->getBaseExpr();
  if (const auto *Hidden = dyn_cast<OpaqueValueExpr>(Base))
    Base = Hidden->getSourceExpr();
  if (!isa<DeclRefExpr>(Base->IgnoreParenImpCasts()))
    return std::nullopt;
  unsigned Axis = Ref->getPropertyDecl()->getName().front() - 'x';
  return BuiltinRead{*Of, Axis};
}

std::optional<BuiltinVariable> builtinReadBy(const FunctionDecl *F,
                                             Source &Text) {
  return F ? builtinWithMember(F, Text) : std::nullopt;
}

} // namespace regfix
