//===- Intrinsics.cpp - Tunings that trade precision ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// expf(x)         ->  __expf(x)
// a / b           ->  __fdividef(a, b)
// 1.0f / sqrtf(x) ->  rsqrtf(x)

#include "Tunings.h"
#include "regfix/Analysis/Ranges.h"

namespace regfix {

static bool isFloat(QualType T) {
  return T->isSpecificBuiltinType(BuiltinType::Float);
}

/// "exp" for expf() and for the float overload of exp(); empty for a call of
/// anything but a library's function of floats in every build.
static StringRef floatFunction(const Expr *E, const Program &P) {
  const auto *Site = dyn_cast<CallExpr>(E);
  const FunctionDecl *F = Site ? Site->getDirectCallee() : nullptr;
  if (!F || llvm::any_of(F->parameters(), [](const ParmVarDecl *V) {
        return !isFloat(V->getType()) && !V->getType()->isPointerType();
      }))
    return "";
  StringRef Name = libraryName(representative(F), P);
  auto Varies = [&](const Expr *Given) {
    return P.variation().ofPrecision(Given);
  };
  return Name.consume_back("f") || llvm::none_of(Site->arguments(), Varies)
             ? Name
             : "";
}

/// Whether \p E becomes a whole number, which its last digit may change by one.
static bool isRoundedToInteger(const Stmt *E, const FunctionDecl *F,
                               const Program &P) {
  for (; isa_and_nonnull<Expr>(E); E = P.body(F).parent(E)) {
    const auto *Cast = dyn_cast<CastExpr>(E);
    StringRef Name = libraryCallee(E, P);
    if ((Cast && Cast->getCastKind() == CK_FloatingToIntegral) ||
        Name.starts_with("floor") || Name.starts_with("ceil") ||
        Name.starts_with("trunc"))
      return true;
  }
  return false;
}

/// __powf() is NaN for a negative base, which is right unless the power is
/// whole.
static bool mayRaiseNegative(const CallExpr *Pow, const FunctionDecl *F,
                             Rewrite &R) {
  llvm::APFloat Power(0.0F);
  const Expr *Exponent = Pow->getArg(1);
  return (Exponent->IgnoreParenCasts()->getType()->isIntegerType() ||
          (Exponent->EvaluateAsFloat(Power, R.C.AST) && Power.isInteger())) &&
         !(localRangeOf(Pow->getArg(0), F, R.C.P).Low >= 0);
}

static void offer(const Expr *Slow, StringRef Fast, const FunctionDecl *F,
                  CheckContext &C, llvm::function_ref<void(Rewrite &)> Edit) {
  // The host's compiler reads default arguments and members' initialisers too.
  Location Where = C.Text.locate(Slow->getExprLoc());
  if (Slow->isEvaluatable(C.AST) || Slow->getExprLoc().isMacroID() ||
      !C.Text.extent(F->getBody()->getSourceRange())
           .contains(Where.File, Where.Offset) ||
      isRoundedToInteger(Slow, F, C.P))
    return;
  Rewrite R(C, format("use {0}()", Fast),
            RankIntrinsic - loopDepth(Slow, F, C.P), AllowNumerics);
  R.step(Slow->getExprLoc(), F);
  R.requireIntact(F);
  Edit(R);
  C.offer(C.report(Slow->getExprLoc(), F, Symptom::Time,
                   "the kernel is faster with less precision here"),
          std::move(R));
}

static void offerDivision(const BinaryOperator *Division, const FunctionDecl *F,
                          CheckContext &C) {
  const Expr *Left = Division->getLHS(), *Right = Division->getRHS();
  llvm::APFloat Value(0.0F);
  if (floatFunction(Right, C.P) == "sqrt" &&
      isa<FloatingLiteral, IntegerLiteral>(Left->IgnoreImpCasts()) &&
      !Left->getBeginLoc().isMacroID() && Left->EvaluateAsFloat(Value, C.AST) &&
      Value.isExactlyValue(1))
    return offer(Division, "rsqrtf", F, C, [&](Rewrite &R) {
      R.replace(R.span({Left->getBeginLoc(),
                        cast<CallExpr>(Right)->getCallee()->getEndLoc()}),
                "rsqrtf");
    });
  if (C.P.variation().ofPrecision(Division))
    return;
  offer(Division, "__fdividef", F, C, [&](Rewrite &R) {
    Span A = R.span(Left), B = R.span(Right), Whole = R.span(Division);
    Span Between{A.File, A.End, B.Begin};
    if (R.refused())
      return;
    // Otherwise a macro's expansion reaches past the operand, or a comment
    // would be lost.
    if (C.Text.text(Between).trim() != "/")
      return R.refuse("more than the operator stands between its operands");
    // Divisions that nest start or end together, and the longer is the outer.
    int Length = static_cast<int>(Whole.End - Whole.Begin);
    R.insertBefore(A, "__fdividef(", -Length);
    R.replace(Between,
              C.Text.text(Between).contains('\n')
                  ? ",\n" + C.Text.indentation(B.File, B.Begin).str()
                  : ", ",
              INT_MAX);
    R.insertAfter(B, ")", Length);
  });
}

void offerIntrinsics(const FunctionDecl *F, CheckContext &C) {
  for (const Stmt *S : C.P.body(F).Nodes) {
    if (const auto *Op = dyn_cast<BinaryOperator>(S);
        Op && Op->getOpcode() == BO_Div && isFloat(Op->getType()))
      offerDivision(Op, F, C);
    const auto *Site = dyn_cast<CallExpr>(S);
    StringRef Name = Site ? floatFunction(Site, C.P) : "";
    if (!llvm::is_contained({"exp", "exp10", "log", "log2", "log10", "pow",
                             "sin", "cos", "tan", "sincos"},
                            Name))
      continue;
    std::string Fast = format("__{0}f", Name);
    offer(Site, Fast, F, C, [&](Rewrite &R) {
      if (Name == "pow" && mayRaiseNegative(Site, F, R))
        R.refuse("its base may be negative");
      R.replace(R.span(Site->getCallee()), Fast);
    });
  }
}

} // namespace regfix
