//===- RegisterPressure.cpp - regfix-register-pressure --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// for (int64_t i = 0; i < n; ++i)  ->  for (int i = 0; i < n; ++i)
// A measurement raises the check for a kernel, and says which counters matter:
// lib/Frame/PressureFindings.cpp words that.

#include "FewerRegisters.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Analysis/Ranges.h"

namespace regfix {

/// Whether the operation that takes the counter's \p Value has the same result
/// with an int that is not negative.
static bool ignoresWidth(const Expr *Value, const Body &B, const Program &P) {
  const Stmt *User = B.user(Value);
  if (isa_and_nonnull<ArraySubscriptExpr>(User))
    return true;
  const auto *Op = dyn_cast_or_null<BinaryOperator>(User);
  if (!Op || Op->isShiftOp() || Op->isCommaOp())
    return false;
  const Expr *Other =
      (B.within(Value, Op->getLHS()) ? Op->getRHS() : Op->getLHS())
          ->IgnoreParenImpCasts();
  // Another build may give it another type.
  if (P.variation().ofValue(Other))
    return Other->getType()->isPointerType();
  // The other operand may be a counter that is narrowed too. If a later edit
  // narrows it, only a comparison keeps its result.
  bool StaysWide =
      Op->isComparisonOp() && !Other->refersToBitField() &&
      !anyNode(Other,
               [](const Stmt *S) {
                 return isa<DeclRefExpr>(S) &&
                        !isa<ParmVarDecl>(cast<DeclRefExpr>(S)->getDecl());
               }) &&
      P.context().hasSameUnqualifiedType(Other->getType(), Value->getType());
  return StaysWide || Other->getType()->isPointerType() ||
         (Op->isComparisonOp() && Value->getType()->isSignedIntegerType() &&
          Other->getType()->isSignedIntegerType());
}

/// Host compilers warn if one side of such a comparison is an int.
static bool isUnsignedComparison(const Stmt *S) {
  const auto *Op = dyn_cast_or_null<BinaryOperator>(S);
  return Op && Op->isComparisonOp() &&
         Op->getLHS()->getType()->isUnsignedIntegerType();
}

/// Whether \p E may outgrow an int through an edit outside \p F, or in an
/// instantiation of it that is yet to come.
static bool mayWiden(const Expr *E, const FunctionDecl *F, const Program &P) {
  if (anyNode(E, [&](const Stmt *S) {
        const auto *Member = dyn_cast<MemberExpr>(S);
        const auto *Site = dyn_cast<CallExpr>(S);
        return (Member && P.isOwn(Member->getMemberDecl())) ||
               (Site && P.isOwn(Site->getDirectCallee()));
      }))
    return true;
  if (anyNode(E, [&](const Stmt *S) {
        const auto *Ref = dyn_cast<DeclRefExpr>(S);
        return (Ref ? !Ref->getDecl()->getParentFunctionOrMethod()
                    : isa<IntegerLiteral>(S) && S->getBeginLoc().isMacroID()) &&
               cast<Expr>(S)->getType()->isIntegerType() &&
               (cast<Expr>(S)->getType()->isUnsignedIntegerType() ||
                bytesOf(cast<Expr>(S)->getType(), F->getASTContext()) > 4);
      }))
    return true;
  return F->isTemplateInstantiation() && anyNode(E, [](const Stmt *S) {
           const auto *Parameter = dyn_cast_or_null<ParmVarDecl>(
               namedVariable(dyn_cast<DeclRefExpr>(S)));
           return Parameter
                      ? !isa<BuiltinType>(Parameter->getType().getTypePtr())
                      : !isa<IntegerLiteral, ImplicitCastExpr, ParenExpr,
                             BinaryOperator>(S);
         });
}

static void narrowCounter(const CountedLoop &Loop, const FunctionDecl *F,
                          CheckContext &C) {
  const VarDecl *V = Loop.Counter;
  const auto *Decls = dyn_cast_or_null<DeclStmt>(Loop.Loop->getInit());
  if (!Decls || !Decls->isSingleDecl() || bytesOf(V->getType(), C.AST) != 8 ||
      V->getType().hasQualifiers() || V->getType()->getContainedAutoType() ||
      V->getInitStyle() != VarDecl::CInit || Loop.Step <= 0 ||
      !llvm::is_contained({BO_LT, BO_LE}, Loop.Test->getOpcode()))
    return;
  Rewrite R(C, "count in an int");
  R.step(V->getLocation(), F);
  Range First = localRangeOf(Loop.Start, F, C.P),
        Bound = localRangeOf(Loop.bound(), F, C.P);
  // The step that ends the loop has to fit too.
  double Last = Bound.High - (Loop.Test->getOpcode() == BO_LT) +
                static_cast<double>(Loop.Step);
  if (First.Low < 0 || First.High > INT32_MAX || Last > INT32_MAX ||
      !Loop.bound()->getType()->isIntegerType() || First.VariesWithBuild ||
      Bound.VariesWithBuild || C.P.variation().ofValue(Loop.Loop->getInc()) ||
      C.P.variation().ofAnyWidth() || refersTo(Loop.bound(), V) ||
      mayWiden(Loop.Start, F, C.P) || mayWiden(Loop.bound(), F, C.P))
    return;

  R.requireIntact(F);
  R.requireAllUsesSeen(V);
  Span Type = R.span(V->getTypeSourceInfo()->getTypeLoc().getSourceRange());
  if (R.refused() ||
      C.Text.wordAt(Type.File, Type.End).Offset !=
          C.Text.locate(V->getLocation()).Offset ||
      Type.Begin != C.Text.extent(Decls->getSourceRange()).Begin)
    return;
  R.replace(Type, "int");
  const Body &B = C.P.body(F);
  for (const Reference &Ref : C.P.referencesTo(V)) {
    if (Ref.In == F && B.user(Ref.E) == Loop.Loop->getInc())
      continue;
    const auto *Value = dyn_cast_or_null<ImplicitCastExpr>(B.user(Ref.E));
    if (!isLoad(Value) || Ref.E->getLocation().isMacroID()) {
      R.refuse(format("on line {0}, '{1}' is not simply read",
                      C.Text.locate(Ref.E->getLocation()).Line, nameOf(V)));
    } else if (!ignoresWidth(Value, B, C.P) ||
               (runsOnHost(F) && isUnsignedComparison(B.user(Value)))) {
      R.insertBefore(R.span(Ref.E),
                     format("static_cast<{0}>(", C.Text.text(Type)), 8);
      R.insertAfter(R.span(Ref.E), ")", -8);
    }
  }
  Finding &Found = C.report(
      V->getLocation(), F, Symptom::Registers,
      format("'{0}' takes two registers, though its values fit into one",
             nameOf(V)));
  Found.Speculative = true;
  R.claim(F);
  C.offer(Found, std::move(R));
}

static void checkRegisterPressure(CheckContext &C) {
  for (const FunctionDecl *F : C.P.deviceFunctions()) {
    for (const Stmt *S : C.P.body(F).Nodes)
      if (auto Loop = asCountedLoop(S, F, C.P))
        narrowCounter(*Loop, F, C);
    // With --replay, regfix-timed-tuning makes the same edits.
    if (!C.Traits.Measured || C.Traits.Timed || C.Traits.DeviceDebug)
      continue;
    offerLessUnrolling(F, C);
    if (isKernel(F))
      offerMoreBlocks(F, C);
  }
}

const CheckInfo RegisterPressureInfo = {
    .Name = RegisterPressureCheck,
    .Summary = "registers that limit a kernel's occupancy",
    .Help = "A multiprocessor holds fewer threads of a kernel that needs many "
            "registers. The notes give the line that needs most, and the "
            "variables that are live there.",
    .Run = checkRegisterPressure,
    .FixTraits = CutsRegisters | LeavesFrame};

} // namespace regfix
