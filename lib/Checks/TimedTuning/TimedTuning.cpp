//===- TimedTuning.cpp - regfix-timed-tuning ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Each of these edits wins in some kernels and loses in others, and no figure
// of the compiler tells which. So they are proposed only to --replay.

#include "Tunings.h"
#include "clang/AST/ASTLambda.h"

namespace regfix {

int loopDepth(const Stmt *S, const FunctionDecl *In, const Program &P) {
  return std::min<int>(P.body(In).loopDepth(S), 4);
}

static void checkTimedTuning(CheckContext &C) {
  if (!C.Traits.Timed)
    return;
  for (const FunctionDecl *F : C.P.deviceFunctions()) {
    if ((F->isConstexpr() && !isLambdaCallOperator(F)) || !F->hasBody())
      continue;
    if (isKernel(F)) {
      offerRestrict(F, C);
      Finding &Found = C.report(
          F->getLocation(), F, Symptom::Time,
          format("kernel '{0}' is faster with other blocks or registers",
                 nameOf(F)));
      offerBlockShapes(F, Found, C);
      offerRegisterLimits(F, Found, C);
    } else if (!runsOnHost(F)) {
      offerInlining(F, C);
    }
    offerUnrolling(F, C);
    // The host's compiler has no intrinsics.
    if (!C.Traits.FastMath && !runsOnHost(F))
      offerIntrinsics(F, C);
  }
}

const CheckInfo TimedTuningInfo = {
    .Name = "regfix-timed-tuning",
    .Summary = "edits that made a kernel faster on the program's own launches",
    .Help = "Block shapes, register limits, unroll factors, inlining, "
            "__restrict__ and fast "
            "intrinsics each help some kernels and harm others. --replay "
            "times them and keeps what wins.",
    .Run = checkTimedTuning,
    .Options = {{"AssumeNoAlias", "", false}},
    .FixTraits = NeedsTiming};

} // namespace regfix
