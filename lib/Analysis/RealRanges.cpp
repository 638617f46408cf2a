//===- RealRanges.cpp - Reals, as their types round them ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RangeAnalysis.h"
#include "regfix/Analysis/Effects.h"
#include "llvm/ADT/StringSwitch.h"
#include <cfloat>

namespace regfix {

constexpr Range Empty{INFINITY, -INFINITY};
constexpr StringRef Rounding[] = {"floor", "ceil", "trunc", "rint", "round"};

static Range join(Range A, Range B) {
  return {std::min(A.Low, B.Low), std::max(A.High, B.High)};
}

static Range hull(std::initializer_list<double> Values) {
  if (llvm::any_of(Values, [](double V) { return std::isnan(V); }))
    return {};
  return {std::min(Values), std::max(Values)};
}

/// \p R after rounding, overflow, and the flushing of tiny values to zero.
static Range rounded(Range R, QualType T) {
  bool IsFloat = T->isSpecificBuiltinType(BuiltinType::Float);
  if (!IsFloat && !T->isSpecificBuiltinType(BuiltinType::Double))
    return {};
  double Most = IsFloat ? FLT_MAX : DBL_MAX,
         Least = IsFloat ? FLT_MIN : DBL_MIN;
  auto Upward = [&](double Value) -> double {
    Value = std::max(Value, -Most);
    Value += std::abs(Value) * 1e-6 + Least;
    return Value > Most ? INFINITY : Value;
  };
  return {-Upward(-R.Low), Upward(R.High)};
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
bool RangeAnalysis::isFraction(const BinaryOperator *Op) const {
  const Expr *Whole = unwrapped(Op->getRHS());
  if (!llvm::is_contained(Rounding, mathFunction(Whole)) || !isPure(Op, P))
    return false;
  // The casts count: floorf() of a double rounds the argument first.
  const Expr *Argument = cast<CallExpr>(Whole)->getArg(0);
  return haveSameTree(unwrapped(Op->getLHS()), unwrapped(Argument), P) &&
         P.context().hasSameUnqualifiedType(Argument->getType(), Op->getType());
}

Range RangeAnalysis::realOperation(const BinaryOperator *Op,
                                   const FunctionDecl *In) {
  if (Op->getOpcode() == BO_Sub && isFraction(Op))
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
  default:
    return {};
  }
}

Range RangeAnalysis::realFunction(const CallExpr *C, const FunctionDecl *In) {
  StringRef Name = mathFunction(C);
  if (auto Fixed = fixedRange(Name))
    return *Fixed;
  auto Argument = [&](unsigned I) {
    return I < C->getNumArgs() ? of(C->getArg(I), In) : Range();
  };
  Range A = Argument(0);
  if (Name == "fabs")
    return {0, A.magnitude()};
  if (Name == "sqrt")
    return {0, std::sqrt(A.magnitude())};
  if (llvm::is_contained(Rounding, Name))
    return {std::floor(A.Low), std::ceil(A.High)};
  if (Name == "fmod" || Name == "remainder")
    return {-Argument(1).magnitude(), Argument(1).magnitude()};
  if (!llvm::is_contained({"fmin", "min", "fmax", "max"}, Name) ||
      C->getNumArgs() != 2)
    return {};
  // Only a bound that cannot be a NaN limits the other argument. std::min(),
  // which takes references, does not treat a NaN as fmin() does.
  Range Result = join(A, Argument(1));
  for (unsigned I = 0; I < 2 && !C->isGLValue(); ++I) {
    if (!C->getArg(I)->isEvaluatable(P.context()))
      continue;
    if (Name.ends_with("min"))
      Result.High = std::min(Result.High, Argument(I).High);
    else
      Result.Low = std::max(Result.Low, Argument(I).Low);
  }
  return Result;
}

Range RangeAnalysis::reals(const Expr *E, const FunctionDecl *In) {
  QualType T = E->getType();
  if (auto Constant = constantIn(E);
      Constant && Constant->isFloat() &&
      llvm::APFloat::getSizeInBits(Constant->getFloat().getSemantics()) <= 64)
    return rounded(hull({Constant->getFloat().convertToDouble()}), T);
  E = unwrapped(E);
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return llvm::is_contained({CK_IntegralToFloating, CK_FloatingCast},
                              Cast->getCastKind())
               ? rounded(of(Cast->getSubExpr(), In), T)
               : Range();
  if (const auto *Op = dyn_cast<BinaryOperator>(E))
    return rounded(realOperation(Op, In), T);
  if (const auto *Op = dyn_cast<UnaryOperator>(E);
      Op && Op->getOpcode() == UO_Minus) {
    Range R = of(Op->getSubExpr(), In);
    return {-R.High, -R.Low};
  }
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
    return join(of(Choice->getTrueExpr(), In), of(Choice->getFalseExpr(), In));
  if (!mathFunction(E).empty())
    return rounded(realFunction(cast<CallExpr>(E), In), T);

  const Decl *Source = sourceOfValue(E);
  if (!Source)
    return {};
  auto [Known, IsNew] = KnownReals.try_emplace(Source);
  if (!IsNew)
    return Known->second;
  Range Result = Empty;
  for (const Site &Value : valuesOf(E, In))
    Result = join(Result, of(Value.E, Value.In));
  return Known->second = Result.Low > Result.High ? Range() : Result;
}

} // namespace regfix
