//===- TrigSlowPath.cpp - regfix-trig-slow-path ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// sin(x)  ->  sin(small_angle(x))    where the range of x is proved
// sin(x)  ->  sin(reduced_angle(x))  otherwise, under --allow=numerics

#include "CheckContext.h"
#include "regfix/Analysis/Ranges.h"

using namespace clang::ast_matchers;

namespace regfix {

// The library takes its slow path from these magnitudes on.
constexpr double FloatLimit = 105615, DoubleLimit = 2147483648;

constexpr Helper SmallAngle[] = {{"small_anglef"}, {"small_angle"}};
constexpr Helper ReducedAngle[] = {{"reduced_anglef"}, {"reduced_angle"}};

constexpr Helper ReducedReal[] = {{"reduced_real"}};

static bool isWrapped(const Expr *Angle) {
  const auto *Inner = dyn_cast<CallExpr>(Angle->IgnoreParenImpCasts());
  return Inner && Inner->getDirectCallee() &&
         llvm::any_of(
             llvm::concat<const Helper>(SmallAngle, ReducedAngle, ReducedReal),
             [&](const Helper &H) {
               return H.Name == nameOf(Inner->getDirectCallee());
             });
}

/// Whether another build may pass a float where this one passes a double, or
/// the reverse, and so select another overload.
static bool precisionVaries(const CallExpr *Trig, const FunctionDecl *F,
                            const Program &P) {
  return !StringRef(nameOf(Trig->getDirectCallee())).ends_with("f") &&
         (P.variation().ofPrecision(Trig->getArg(0)) ||
          // So may another instantiation, if the template leaves the call open.
          anyNode(writtenAs(F)->getBody(), [&](const Stmt *S) {
            return isa<CallExpr>(S) &&
                   S->getBeginLoc() == Trig->getBeginLoc() &&
                   cast<Expr>(S)->isTypeDependent();
          }));
}

/// Whether \p Angle is below \p Limit, whatever the host passes.
static bool isSmall(const Expr *Angle, const FunctionDecl *F, double Limit,
                    Rewrite &R) {
  Assumptions Assumed;
  Range Values = deviceRangeOf(Angle, F, R.C.P).assuming(Assumed);
  if (Values.VariesWithBuild || !(Values.magnitude() < Limit))
    return false;
  // What holds for every caller assumes nothing about them.
  if (!(localRangeOf(Angle, F, R.C.P).magnitude() < Limit))
    R.require(Assumed);
  return true;
}

static void wrap(const CallExpr *Trig, const FunctionDecl *F, const Helper &In,
                 Rewrite &R) {
  const Expr *Angle = Trig->getArg(0);
  R.step(Trig->getBeginLoc(), F);
  R.requireIntact(F);
  if (R.C.P.variation().ofCallee(Trig))
    R.refuse("another build calls another function here");
  if (F->isConstexpr() && !isa<CXXMethodDecl>(F))
    R.refuse("it is in a constexpr function");

  if (isConvertedObject(Angle))
    R.refuse("the angle is an object that converts to a number");

  // In a macro's argument, the angle could be put to other uses too.
  R.span(Trig->getRParenLoc());
  Span Spelled = R.span(Angle);
  R.insertBefore(Spelled, In.Name.str() + "(", -3);
  R.insertAfter(Spelled, ")", 3);
  R.needHelper(In, F);
}

static Rewrite reduce(const CallExpr *Trig, const FunctionDecl *F,
                      const Helper &In, CheckContext &C) {
  Rewrite R(C, "reduce huge angles without the stack", RankTrade,
            AllowNumerics);
  wrap(Trig, F, In, R);
  return R;
}

static void checkTrigSlowPath(CheckContext &C) {
  auto Trig = callExpr(
      callee(functionDecl(hasAnyName("sin", "cos", "tan", "sincos", "sinf",
                                     "cosf", "tanf", "sincosf"))),
      hasArgument(0, expr()));
  for (const FunctionDecl *F : C.P.deviceFunctions()) {
    for (const auto *Site : C.find<CallExpr>(F, Trig)) {
      const FunctionDecl *Callee = representative(Site->getDirectCallee());
      const Expr *Angle = Site->getArg(0);
      QualType T = Angle->getType().getCanonicalType();
      bool IsDouble = !T->isSpecificBuiltinType(BuiltinType::Float);
      if (libraryName(Callee, C.P).empty() || !T->isRealType() ||
          Angle->isEvaluatable(C.AST) || isWrapped(Angle) ||
          (!IsDouble && C.Traits.FastMath))
        continue;
      Finding &Found = C.report(
          Site->getBeginLoc(), F, Symptom::Trig,
          format("'{0}' reserves stack for huge arguments; the bytes are cold",
                 nameOf(Callee)));
      Found.Speculative = true;

      bool IsEither = precisionVaries(Site, F, C.P);
      Rewrite Proved(C, "state the proved range of the angle", RankUnroll);
      // The helper's overload goes by the angle as it is spelled.
      bool IsWidened =
          Angle->IgnoreParenImpCasts()->getType()->isSpecificBuiltinType(
              BuiltinType::Float);
      double Limit =
          IsDouble && !IsEither && !IsWidened ? DoubleLimit : FloatLimit;
      if (isSmall(Angle, F, 0.9 * Limit, Proved)) {
        Proved.guard(format("an angle of {0} or more stops the kernel",
                            static_cast<uint64_t>(Limit)));
        // The second keeps the type that selects an overload.
        wrap(Site, F, SmallAngle[!StringRef(nameOf(Callee)).ends_with("f")],
             Proved);
        C.offer(Found, std::move(Proved));
      }
      Rewrite ForBoth = reduce(Site, F, ReducedReal[0], C);
      for (const Helper &Called : ReducedAngle)
        ForBoth.needHelper(Called, F);
      // The other side of the file, or another file, may see the type vary.
      C.prove(ForBoth);
      C.offer(Found,
              IsEither ? ForBoth : reduce(Site, F, ReducedAngle[IsDouble], C));
    }
  }
}

const CheckInfo TrigSlowPathInfo = {
    .Name = "regfix-trig-slow-path",
    .Summary = "sin, cos and tan with their large-argument path",
    .Help = "These functions reserve stack for reducing huge angles. Tell the "
            "compiler that the angle is small, or reduce it first.",
    .Run = checkTrigSlowPath,
    .FixTraits = SharesSlot};

} // namespace regfix
