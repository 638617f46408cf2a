//===- Attributes.cpp - Tunings in a declaration --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../MemoryPaths.h"
#include "Tunings.h"
#include "regfix/Rewrite/BlockSize.h"
#include "regfix/Rewrite/Signature.h"

#include "clang/AST/ASTLambda.h"

namespace regfix {

/// By itself ptxas saves registers, at the price of loads that wait in turn.
static void freeRegisters(Finding &Found, const FunctionDecl *Kernel,
                          CheckContext &C) {
  Rewrite Known(C, "add __launch_bounds__ that leave one block all registers",
                RankFreeRegisters),
      Any(C, "add __launch_bounds__ that leave the largest block all registers",
          RankFreeRegisters);
  Known.declare(LiftsCompilerLimit);
  boundBlocks(Kernel, {.MinBlocks = 1}, Known);
  // No other edit to the kernel's parameters goes with a fast kernel.
  if (Known.refused() || !Known.fix().FastKernels.empty()) {
    Any.declare(LiftsCompilerLimit);
    addAttribute(Kernel, format("__launch_bounds__({0}, 1)", MaxBlockSize),
                 Any);
    C.offer(Found, std::move(Any));
  }
  C.offer(Found, std::move(Known));
}

void offerRegisterLimits(const FunctionDecl *Kernel, Finding &Found,
                         CheckContext &C) {
  // The most registers with which one more group of warps is resident.
  constexpr unsigned Caps[] = {168, 128, 96, 80, 72, 64, 56, 48, 40, 32};
  // Under -rdc a limit has to hold for callees in other files too.
  if (C.Traits.Relocatable || hasRegisterLimit(Kernel, C.Text))
    return;
  freeRegisters(Found, Kernel, C);
  Rewrite Bounds(C, "state the block size in __launch_bounds__", RankBounds);
  boundBlocks(Kernel, {}, Bounds);
  C.offer(Found, std::move(Bounds));
  for (unsigned Cap : Caps) {
    Rewrite R(C, format("cap its registers at {0}", Cap), RankCap);
    R.capRegisters(Cap);
    addAttribute(Kernel, format("__maxnreg__({0})", Cap), R);
    C.offer(Found, std::move(R));
  }
}

/// Where each declaration names the parameter \p Index; nothing unless all do
/// so right behind a star, where a qualifier is the pointer's in every build.
static std::vector<Span> pointerNames(const FunctionDecl *Kernel,
                                      unsigned Index, Source &Text) {
  std::vector<Span> Names;
  for (const FunctionDecl *Declared : writtenAs(Kernel)->redecls()) {
    const ParmVarDecl *V = Declared->getParamDecl(Index);
    auto Name = Text.span(V->getLocation());
    if (!V->getIdentifier() || !Name || V->isParameterPack() ||
        !V->getOriginalType()->isPointerType() ||
        V->getType()->isFunctionPointerType() ||
        V->getType().isRestrictQualified() ||
        Text.wordBefore(Name->File, Name->Begin)
                .value_or(Source::Word())
                .Text != "*")
      return {};
    Names.push_back(*Name);
  }
  return Names;
}

void offerRestrict(const FunctionDecl *Kernel, CheckContext &C) {
  Rewrite R(C, "make its pointers __restrict__ where that is proved",
            RankRestrict);
  R.declare(LiftsCompilerLimit | RestsOnPromise);
  R.step(Kernel->getLocation(), Kernel);
  R.requireIntact(Kernel);
  R.requireAllCallers(Kernel);
  requireNoOtherRoute(Kernel, R);
  requireNoSpecializations(Kernel, R);
  if (C.P.callsTo(Kernel).empty() ||
      writtenAs(Kernel)->getNumParams() != Kernel->getNumParams())
    return;
  std::vector<MemoryPath> All;
  addMemoryPaths(Kernel, {}, R, All);
  const ParmVarDecl *First = nullptr;
  for (const MemoryPath &Path : All) {
    const ParmVarDecl *V = Path.Parameter;
    std::vector<Span> Names =
        V ? pointerNames(Kernel, V->getFunctionScopeIndex(), C.Text)
          : std::vector<Span>();
    if (Names.empty() ||
        !whyNotRestrict(Path, All, Kernel, C.option("AssumeNoAlias"), R)
             .empty())
      continue;
    for (const Span &Name : Names)
      R.insertBefore(Name, "__restrict__ ");
    First = First ? First : V;
  }
  if (First)
    C.offer(
        C.report(First->getLocation(), Kernel, Symptom::Time,
                 format("kernel '{0}' is faster when the compiler knows that "
                        "its pointers do not alias",
                        nameOf(Kernel))),
        std::move(R));
}

void offerInlining(const FunctionDecl *F, CheckContext &C) {
  // A call costs more than a few dozen nodes do.
  constexpr size_t FewestNodes = 150;
  if (isLambdaCallOperator(F) || F->hasAttr<AlwaysInlineAttr>() ||
      F->hasAttr<NoInlineAttr>())
    return;
  Finding &Found =
      C.report(F->getLocation(), F, Symptom::Time,
               format("'{0}' is faster when inlined otherwise", nameOf(F)));

  Rewrite In(C, format("make '{0}' __forceinline__", nameOf(F)), RankInlining);
  In.step(F->getLocation(), F);
  addForceinline(F, In);

  C.offer(Found, std::move(In));

  if (C.P.callsTo(F).size() < 2 || C.P.body(F).Nodes.size() < FewestNodes ||
      F->isInlineSpecified() || F->getReturnType()->isPointerType() ||
      F->getReturnType()->isReferenceType() || !F->getIdentifier())
    return;
  Rewrite Out(C, format("make '{0}' __noinline__", nameOf(F)), RankInlining);
  addAttribute(F, "__noinline__", Out);
  C.offer(Found, std::move(Out));
}

} // namespace regfix
