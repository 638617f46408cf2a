//===- MissingForceinline.cpp - regfix-missing-forceinline ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// __device__ float f(...)  ->  __device__ __forceinline__ float f(...)

#include "CheckContext.h"
#include "regfix/Rewrite/Signature.h"
#include "clang/AST/ASTLambda.h"

using namespace clang::ast_matchers;

namespace regfix {

/// Whether a call of \p F gets the address of a local object.
static bool receivesLocal(const FunctionDecl *F, const Program &P) {
  return llvm::any_of(P.callsTo(F), [&](const Call &Site) {
    return Site.Caller &&
           llvm::any_of(automaticVariables(Site.Caller, P), [&](auto *V) {
             return llvm::any_of(usesOf(V, P).Calls,
                                 [&](const Call &C) { return C.E == Site.E; });
           });
  });
}

static void checkMissingForceinline(CheckContext &C) {
  auto MayStayACall =
      functionDecl(hasAttr(attr::CUDADevice), unless(isConstexpr()),
                   unless(hasAttr(attr::AlwaysInline)));
  for (const FunctionDecl *F : C.P.deviceFunctions()) {
    if (!C.matches(F, MayStayACall) || isLambdaCallOperator(F) ||
        llvm::none_of(C.P.callsTo(F), [](const Call &Site) {
          return Site.Caller && runsOnDevice(Site.Caller);
        }))
      continue;
    bool KeptOut = F->hasAttr<NoInlineAttr>();
    Finding &Found = C.report(
        F->getLocation(), F, Symptom::Call,
        format(KeptOut ? "'{0}' is never inlined, so what it gets by address "
                         "stays in memory"
                       : "calls of '{0}' may not be inlined",
               nameOf(F)));
    Found.Callees = {nameOf(F)};
    Found.Speculative = !KeptOut || !receivesLocal(F, C.P);
    Rewrite R(C, format("make '{0}' __forceinline__", nameOf(F)),
              KeptOut ? RankTrade : RankLongSelect,
              KeptOut ? AllowTuning : AllowNothing);
    R.step(F->getLocation(), F);
    addForceinline(F, R);
    C.offer(Found, std::move(R));
  }
}

const CheckInfo MissingForceinlineInfo = {
    .Name = "regfix-missing-forceinline",
    .Summary = "calls that may not be inlined",
    .Help = "If a call is not inlined, what it gets by address has to be in "
            "memory. "
            "__forceinline__ lets it stay in registers.",
    .Run = checkMissingForceinline,
    .FixTraits = TradesOccupancy};

} // namespace regfix
