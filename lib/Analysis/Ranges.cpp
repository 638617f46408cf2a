//===- Ranges.cpp - Bounds on the values of expressions -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Ranges.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Analysis/Uses.h"
#include "llvm/ADT/StringSwitch.h"

namespace regfix {

constexpr Range Empty{INFINITY, -INFINITY};

static Range join(Range A, Range B) {
  return {std::min(A.Low, B.Low), std::max(A.High, B.High)};
}

static Range hull(std::initializer_list<double> Values) {
  if (llvm::any_of(Values, [](double V) { return std::isnan(V); }))
    return {};
  return {std::min(Values), std::max(Values)};
}

/// \p R as a value of type \p T, which truncates, wraps or rounds it.
static Range fitted(Range R, QualType T, const ASTContext &Context) {
  if (T->isRealFloatingType())
    return {R.Low - std::abs(R.Low) * 1e-6, R.High + std::abs(R.High) * 1e-6};
  if (!T->isIntegerType())
    return {};
  bool Signed = T->isSignedIntegerOrEnumerationType();
  double Limit = std::exp2(Context.getIntWidth(T) - Signed);
  Range All{Signed ? -Limit : 0, Limit - 1};
  R = {std::trunc(R.Low), std::trunc(R.High)};
  return R.Low >= All.Low && R.High <= All.High ? R : All;
}

static StringRef libraryName(const Expr *E, const Program &P) {
  const auto *C = dyn_cast<CallExpr>(E->IgnoreParenImpCasts());
  const FunctionDecl *F = C ? C->getDirectCallee() : nullptr;
  if (!F || !F->getIdentifier() ||
      P.source().isProjectCode(representative(F)->getLocation()))
    return "";
  StringRef Name = F->getName();
  if (Name != "erf" && Name != "modf")
    Name.consume_back("f");
  return Name;
}

/// The range that a library function has whatever its arguments.
static std::optional<Range> fixedRange(StringRef Name) {
  return llvm::StringSwitch<std::optional<Range>>(Name)
      .Cases({"sin", "cos", "tanh", "erf", "sinpi", "cospi"}, Range{-1.1, 1.1})
      .Cases({"asin", "atan"}, Range{-1.6, 1.6})
      .Case("acos", Range{0, 3.2})
      .Case("atan2", Range{-3.2, 3.2})
      .Cases({"curand_uniform", "curand_uniform_double", "__saturate"},
             Range{0, 1})
      .Default(std::nullopt);
}

/// Whether \p Op is `x - floor(x)`.
static bool isFraction(const BinaryOperator *Op, const Program &P) {
  if (!llvm::is_contained({"floor", "ceil", "trunc", "rint", "round"},
                          libraryName(Op->getRHS(), P)) ||
      !isPure(Op, P))
    return false;
  const auto *Whole = cast<CallExpr>(Op->getRHS()->IgnoreParenImpCasts());
  llvm::FoldingSetNodeID Left, Right;
  Op->getLHS()->IgnoreParenImpCasts()->Profile(Left, P.context(), true);
  Whole->getArg(0)->IgnoreParenImpCasts()->Profile(Right, P.context(), true);
  // floorf() of a double rounds the argument first.
  return Left == Right &&
         P.context().hasSameUnqualifiedType(Whole->getType(), Op->getType());
}

Range RangeAnalysis::ofBinary(const BinaryOperator *Op,
                              const FunctionDecl *In) {
  if (Op->getOpcode() == BO_Sub && isFraction(Op, P))
    return {-1, 1};
  Range L = of(Op->getLHS(), In), R = of(Op->getRHS(), In);
  switch (Op->getOpcode()) {
  case BO_Add:
    return hull({L.Low + R.Low, L.High + R.High});
  case BO_Sub:
    return hull({L.Low - R.High, L.High - R.Low});
  case BO_Mul:
    return hull(
        {L.Low * R.Low, L.Low * R.High, L.High * R.Low, L.High * R.High});
  case BO_Div:
    if (R.Low <= 0 && R.High >= 0)
      return {};
    return hull(
        {L.Low / R.Low, L.Low / R.High, L.High / R.Low, L.High / R.High});
  case BO_Rem:
    return {L.Low < 0 ? 1 - R.magnitude() : 0, R.magnitude() - 1};
  case BO_And:
    if (L.Low < 0 && R.Low < 0)
      return {};
    return {0, std::min(L.Low < 0 ? INFINITY : L.High,
                        R.Low < 0 ? INFINITY : R.High)};
  case BO_Shr:
    return L.Low < 0 || R.Low < 0 ? L : Range{0, L.High / std::exp2(R.Low)};
  default:
    return {};
  }
}

Range RangeAnalysis::ofCall(const CallExpr *C, const FunctionDecl *In) {
  StringRef Name = libraryName(C, P);
  if (auto Fixed = fixedRange(Name))
    return *Fixed;
  auto Argument = [&](unsigned I) {
    return I < C->getNumArgs() ? of(C->getArg(I), In) : Range();
  };
  Range A = Name.empty() ? Range() : Argument(0);
  if (Name == "fabs")
    return {0, A.magnitude()};
  if (Name == "sqrt")
    return {0, std::sqrt(A.magnitude())};
  if (llvm::is_contained({"floor", "ceil", "trunc", "rint", "round"}, Name))
    return {std::floor(A.Low), std::ceil(A.High)};
  if (Name == "fmod" || Name == "remainder")
    return {-Argument(1).magnitude(), Argument(1).magnitude()};
  if (llvm::is_contained({"fmin", "min", "fmax", "max"}, Name)) {
    // Only a bound that cannot be a NaN limits the other argument.
    Range Result = join(A, Argument(1));
    for (unsigned I = 0; I < C->getNumArgs() && C->getNumArgs() == 2; ++I) {
      if (!C->getType()->isIntegerType() &&
          (!C->getArg(I)->isEvaluatable(P.context()) ||
           mentions(C->getDirectCallee()->getQualifiedNameAsString(), "std")))
        continue;
      if (Name.ends_with("min"))
        Result.High = std::min(Result.High, Argument(I).High);
      else
        Result.Low = std::max(Result.Low, Argument(I).Low);
    }
    return Result;
  }

  const FunctionDecl *F =
      C->getDirectCallee() ? representative(C->getDirectCallee()) : nullptr;
  if (!F || !Name.empty() || P.body(F).Broken || P.hasHiddenCallers(F))
    return {};
  if (auto [Entry, IsNew] = Known.try_emplace(F); !IsNew)
    return Entry->second;
  Range Result = Empty;
  for (const Stmt *S : P.body(F).Nodes)
    if (const auto *Return = dyn_cast<ReturnStmt>(S))
      Result = join(Result, of(Return->getRetValue(), F));
  return Known[F] = Result.Low > Result.High ? Range() : Result;
}

Range RangeAnalysis::ofVariable(const VarDecl *V, const Expr *At,
                                const FunctionDecl *In) {
  if (!V->hasLocalStorage() || V->getType()->isReferenceType() ||
      ownerOf(V) != In || P.body(In).Broken)
    return {};
  if (auto Loop = loopCounting(V, At, In, P);
      Loop && Loop->Step > 0 &&
      llvm::is_contained({BO_LT, BO_LE}, Loop->Test->getOpcode()))
    return {of(Loop->Start, In).Low, of(Loop->bound(), In).High};
  // A variable that depends on itself finds the unknown range here.
  if (auto [Entry, IsNew] = Known.try_emplace(V); !IsNew)
    return Entry->second;
  const Uses &U = usesOf(V, P);
  if (!U.Escapes.empty() || P.unseenUse(nameOf(V), In))
    return {};

  Range Result = Empty;
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(V)) {
    if (P.hasHiddenCallers(In) || P.unseenUse(nameOf(In)))
      return {};
    ClosedFunctions.insert(In);
    for (const Call &C : P.callsTo(In))
      Result =
          join(Result,
               of(C.arguments()[Parameter->getFunctionScopeIndex()], C.Caller));
    if (P.callsTo(In).empty())
      return {};
  } else if (V->getInit()) {
    Result = of(V->getInit(), In);
  }
  for (const Uses::Access &A : U.Accesses) {
    if (!A.Writes)
      continue;
    const auto *Assign =
        dyn_cast_or_null<BinaryOperator>(P.body(A.In).user(A.E));
    if (!Assign || Assign->getOpcode() != BO_Assign || U.Punned)
      return {};
    Result = join(Result, of(Assign->getRHS(), A.In));
  }
  return Known[V] = Result.Low > Result.High ? Range() : Result;
}

static Range ofBuiltinIndex(const PseudoObjectExpr *E) {
  const auto *Property = dyn_cast<MSPropertyRefExpr>(E->getSyntacticForm());
  std::string Type =
      Property ? Property->getBaseExpr()->getType().getAsString() : "";
  if (StringRef(Type).contains("threadIdx"))
    return {0, 1023};
  if (StringRef(Type).contains("blockDim"))
    return {1, 1024};
  return {};
}

Range RangeAnalysis::compute(const Expr *E, const FunctionDecl *In) {
  Expr::EvalResult Constant;
  if (!readsDeviceVariable(E) && E->EvaluateAsRValue(Constant, P.context())) {
    if (Constant.Val.isInt())
      return hull({Constant.Val.getInt().roundToDouble(
          Constant.Val.getInt().isSigned())});
    if (Constant.Val.isFloat() &&
        llvm::APFloat::getSizeInBits(Constant.Val.getFloat().getSemantics()) <=
            64)
      return hull({Constant.Val.getFloat().convertToDouble()});
  }
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return llvm::is_contained({CK_LValueToRValue, CK_NoOp, CK_IntegralCast,
                               CK_IntegralToFloating, CK_FloatingCast,
                               CK_FloatingToIntegral},
                              Cast->getCastKind())
               ? of(Cast->getSubExpr(), In)
               : Range();
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return of(Full->getSubExpr(), In);
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return of(Default->getExpr(), In);
  if (const auto *Index = dyn_cast<PseudoObjectExpr>(E))
    return ofBuiltinIndex(Index);
  if (const auto *Op = dyn_cast<UnaryOperator>(E);
      Op && Op->getOpcode() == UO_Minus) {
    Range R = of(Op->getSubExpr(), In);
    return {-R.High, -R.Low};
  }
  if (const auto *Op = dyn_cast<BinaryOperator>(E))
    return ofBinary(Op, In);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
    return join(of(Choice->getTrueExpr(), In), of(Choice->getFalseExpr(), In));
  if (const auto *C = dyn_cast<CallExpr>(E))
    return ofCall(C, In);
  const VarDecl *V = namedVariable(E);
  return V ? ofVariable(V, E, In) : Range();
}

Range RangeAnalysis::of(const Expr *E, const FunctionDecl *In) {
  if (!E || E->isValueDependent() || E->containsErrors())
    return {};
  return fitted(compute(E->IgnoreParens(), In), E->getType(), P.context());
}

} // namespace regfix
