//===- Ranges.cpp - Bounds on the values of expressions -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Ranges.h"
#include "regfix/Analysis/Definitions.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/Loops.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/ConstantRange.h"
#include <cfloat>

namespace regfix {

using llvm::APInt;
using llvm::ConstantRange;

namespace {

/// Which calls may give a parameter its value. OnDevice follows only those that
/// name a free function; a library or a launch may reach any other code.
enum class Callers : uint8_t { None, OnDevice, All };

/// Lists the operations that it knows, for integers and for reals. Any other
/// gives all values of its type.
class RangeAnalysis {
public:
  RangeAnalysis(const Program &P, Callers Followed)
      : P(P), Followed(Followed) {}

  /// For a value of any type.
  Range of(const Expr *E, const FunctionDecl *In);

  Assumptions Assumed;
  bool VariesWithBuild = false;

private:
  /// The expressions from which the variable or the call \p E can get its
  /// value; none if they are not all known.
  std::vector<Site> valuesOf(const Expr *E, const FunctionDecl *In);
  std::vector<Site> itemsOf(const ArraySubscriptExpr *Element,
                            const FunctionDecl *In);
  std::optional<APValue> constantIn(const Expr *E);
  /// The name of the library's function that \p E calls on numbers, without
  /// the suffix for floats.
  StringRef mathFunction(const Expr *E) const;

  ConstantRange integers(const Expr *E, const FunctionDecl *In) {
    ConstantRange Values = integerValues(E, In);
    RestsOnWidth |= Values.isFullSet();
    return Values;
  }
  ConstantRange integerValues(const Expr *E, const FunctionDecl *In);
  ConstantRange integerCast(const CastExpr *Cast, const FunctionDecl *In);
  ConstantRange integerOperation(const BinaryOperator *Op,
                                 const FunctionDecl *In);
  std::optional<ConstantRange> loopCounter(const Expr *E,
                                           const FunctionDecl *In);
  ConstantRange allOf(QualType T) const;

  Range reals(const Expr *E, const FunctionDecl *In);
  Range realOperation(const BinaryOperator *Op, const FunctionDecl *In);
  Range realFunction(const CallExpr *C, const FunctionDecl *In);
  bool isFraction(const BinaryOperator *Op) const;

  const Program &P;
  Callers Followed;
  /// Nothing but its type bounded some integer.
  bool RestsOnWidth = false;
  /// By variable or function. One that depends on itself finds all values here.
  std::map<const Decl *, ConstantRange> KnownIntegers;
  std::map<const Decl *, Range> KnownReals;
};

} // namespace

/// What \p E is only a wrapper of; else \p E.
static const Expr *unwrapped(const Expr *E) {
  E = E->IgnoreParens();
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return unwrapped(Full->getSubExpr());
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return unwrapped(Default->getExpr());
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E))
    return unwrapped(Temporary->getSubExpr());
  if (const auto *Cast = dyn_cast<CastExpr>(E);
      Cast &&
      llvm::is_contained({CK_LValueToRValue, CK_NoOp}, Cast->getCastKind()))
    return unwrapped(Cast->getSubExpr());
  return E;
}

/// The variable that \p E names or is an element of, or the function that it
/// calls; else null.
static const Decl *sourceOfValue(const Expr *E) {
  if (isa<ArraySubscriptExpr>(E)) {
    const VarDecl *V = enclosingVariable(E);
    return V && V->getType()->getBaseElementTypeUnsafe()->isRealType()
               ? V
               : nullptr;
  }
  if (const auto *C = dyn_cast<CallExpr>(E))
    return C->getDirectCallee() ? representative(C->getDirectCallee())
                                : nullptr;
  return namedVariable(dyn_cast<DeclRefExpr>(E));
}

StringRef RangeAnalysis::mathFunction(const Expr *E) const {
  const auto *C = dyn_cast<CallExpr>(E);
  StringRef Name = libraryCallee(C, P);
  if (Name.empty() || (!Name.starts_with("curand_") &&
                       llvm::any_of(C->arguments(), [](auto *A) {
                         return !A->getType()->isRealType();
                       })))
    return "";
  if (Name != "erf" && Name != "modf")
    Name.consume_back("f");
  return Name;
}

std::optional<APValue> RangeAnalysis::constantIn(const Expr *E) {
  Expr::EvalResult Constant;
  if (readsDeviceVariable(E) || !E->EvaluateAsRValue(Constant, P.context()) ||
      Constant.HasUndefinedBehavior)
    return std::nullopt;
  VariesWithBuild |= P.variation().ofValue(E);
  return Constant.Val;
}

/// The items of the constant table that \p Element is in, if all are written
/// out.
std::vector<Site> RangeAnalysis::itemsOf(const ArraySubscriptExpr *Element,
                                         const FunctionDecl *In) {
  const VarDecl *Table = enclosingVariable(Element);
  const Expr *Name = addressOf(Element).Base.E,
             *Init = Table->getAnyInitializer();
  if (!Table->getType().isConstant(P.context()) ||
      (ownerOf(Table) && ownerOf(Table) != In) ||
      Element->getType().isVolatileQualified() || readsDeviceVariable(Name) ||
      !isa_and_nonnull<InitListExpr>(Init))
    return {};
  VariesWithBuild |=
      P.variation().ofValue(Name) || P.variation().ofSpelledType(Table);
  std::vector<Site> Items;
  for (llvm::SmallVector<const Expr *> Open{Init}; !Open.empty();) {
    const Expr *Next = Open.pop_back_val();
    const auto *List = dyn_cast<InitListExpr>(Next);
    if (List && (List->hasArrayFiller() || List->getNumInits() == 0))
      return {};
    if (List)
      llvm::append_range(Open, List->inits());
    else
      Items.push_back({Next, ownerOf(Table)});
  }
  return Items;
}

std::vector<Site> RangeAnalysis::valuesOf(const Expr *E,
                                          const FunctionDecl *In) {
  std::vector<Site> Values;
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
    Values = itemsOf(Element, In);
  } else if (const auto *V = dyn_cast<VarDecl>(sourceOfValue(E))) {
    // To assume callers that are known to be missing would only get a fix
    // refused, where a wider range may still do.
    if (V->getType()->isReferenceType() || !In || ownerOf(V) != In ||
        (isa<ParmVarDecl>(V) && (Followed == Callers::None ||
                                 (Followed == Callers::OnDevice &&
                                  (isKernel(In) || isa<CXXMethodDecl>(In))) ||
                                 P.unseenCall(In))))
      return {};
    auto [Initial, Assigned] = definitionsOf(V, P).assuming(Assumed);
    // A lambda or a constexpr function may run on either side.
    auto IsOnHost = [](const Definition &D) {
      return D.In && !runsOnDevice(D.In) && !D.In->isConstexpr() &&
             !isLambdaCallOperator(D.In);
    };
    if (Followed == Callers::OnDevice && !llvm::all_of(Initial, IsOnHost))
      llvm::erase_if(Initial, IsOnHost);
    llvm::append_range(Values, llvm::concat<Definition>(Initial, Assigned));
  } else if (const auto *F = cast<FunctionDecl>(sourceOfValue(E));
             P.isOwn(F) && !P.body(F).HasErrors && !P.hasHiddenCallers(F) &&
             !P.firstSkippedIn(F)) {
    VariesWithBuild |= !F->getDeclContext()
                            ->getRedeclContext()
                            ->lookup(F->getDeclName())
                            .isSingleResult();
    VariesWithBuild |= P.variation().ofCallee(cast<CallExpr>(E)) ||
                       P.variation().ofValue(cast<CallExpr>(E)->getCallee());
    for (const Stmt *S : P.body(F).Nodes)
      if (const auto *Return = dyn_cast<ReturnStmt>(S))
        Values.push_back({Return->getRetValue(), F});
  }
  if (llvm::any_of(Values, [&](const Site &Value) {
        return !Value.E || !P.context().hasSameUnqualifiedType(
                               Value.E->getType(), E->getType());
      }))
    return {};
  for (const Site &Value : Values)
    VariesWithBuild |=
        !isa<ArraySubscriptExpr>(E) && P.variation().ofStatement(Value.E);
  return Values;
}

static bool isSigned(const Expr *E) {
  return E->getType()->isSignedIntegerOrEnumerationType();
}

static ConstantRange join(const ConstantRange &A, const ConstantRange &B,
                          const Expr *Of) {
  return A.unionWith(B, isSigned(Of) ? ConstantRange::Signed
                                     : ConstantRange::Unsigned);
}

ConstantRange RangeAnalysis::allOf(QualType T) const {
  return ConstantRange::getFull(P.context().getIntWidth(T));
}

ConstantRange RangeAnalysis::integerCast(const CastExpr *Cast,
                                         const FunctionDecl *In) {
  ConstantRange All = allOf(Cast->getType());
  unsigned Width = All.getBitWidth();
  const Expr *From = Cast->getSubExpr();
  if (Cast->getCastKind() == CK_IntegralCast)
    return isSigned(From) ? integers(From, In).sextOrTrunc(Width)
                          : integers(From, In).zextOrTrunc(Width);
  if (Cast->getCastKind() != CK_FloatingToIntegral)
    return All;
  Range Reals = of(From, In);
  llvm::APSInt Low(Width, !isSigned(Cast)), High = Low;
  auto Truncates = [](double Value, llvm::APSInt &To) {
    bool IsExact = false;
    return !(llvm::APFloat(Value).convertToInteger(
                 To, llvm::APFloat::rmTowardZero, &IsExact) &
             llvm::APFloat::opInvalidOp);
  };
  return Truncates(Reals.Low, Low) && Truncates(Reals.High, High)
             ? ConstantRange::getNonEmpty(Low, APInt(High) + 1)
             : All;
}

ConstantRange RangeAnalysis::integerOperation(const BinaryOperator *Op,
                                              const FunctionDecl *In) {
  ConstantRange All = allOf(Op->getType());
  if (Op->isAssignmentOp() || Op->isCommaOp() || Op->isComparisonOp() ||
      Op->isLogicalOp() || !Op->getLHS()->getType()->isIntegerType() ||
      !Op->getRHS()->getType()->isIntegerType())
    return All;
  ConstantRange R = integers(Op->getRHS(), In);
  // A small remainder is small whatever the width of the dividend.
  bool IsSmallRemainder =
      Followed == Callers::OnDevice && Op->getOpcode() == BO_Rem &&
      R.getUnsignedMax().ule(MaxBlockSize) && P.variation().ofAnyWidth();
  ConstantRange L = IsSmallRemainder ? All : integers(Op->getLHS(), In);
  unsigned Width = All.getBitWidth();
  if (Op->isShiftOp()) {
    // A GPU shifts all bits out where C++ has no result, so that counts too.
    bool MayShiftAllOut = R.getUnsignedMax().uge(Width);
    R = MayShiftAllOut ? ConstantRange(APInt(Width, 0), APInt(Width, Width))
                       : R.zextOrTrunc(Width);
    ConstantRange Shifted = Op->getOpcode() == BO_Shl ? L.shl(R)
                            : isSigned(Op)            ? L.ashr(R)
                                                      : L.lshr(R);
    return MayShiftAllOut ? join(Shifted, APInt(Width, 0), Op) : Shifted;
  }
  // Nor does it trap on a division by zero.
  bool MayBeZero = R.contains(APInt(Width, 0));
  switch (Op->getOpcode()) {
  case BO_Add:
    return L.add(R);
  case BO_Sub:
    return L.sub(R);
  case BO_Mul:
    return L.multiply(R);
  case BO_Div:
    return MayBeZero ? All : isSigned(Op) ? L.sdiv(R) : L.udiv(R);
  case BO_Rem:
    return MayBeZero ? All : isSigned(Op) ? L.srem(R) : L.urem(R);
  case BO_And:
    return L.binaryAnd(R);
  case BO_Or:
    return L.binaryOr(R);
  case BO_Xor:
    return L.binaryXor(R);
  default:
    return All;
  }
}

/// The values of the counter \p E in the body of a loop that counts up.
std::optional<ConstantRange>
RangeAnalysis::loopCounter(const Expr *E, const FunctionDecl *In) {
  const VarDecl *V = namedVariable(dyn_cast<DeclRefExpr>(E));
  auto Loop = V ? loopCounting(V, E, In, P) : std::nullopt;
  if (!Loop || Loop->Step <= 0 ||
      !llvm::is_contained({BO_LT, BO_LE}, Loop->Test->getOpcode()) ||
      !Loop->bound()->getType()->isIntegerType())
    return std::nullopt;
  // The bound may name the counter.
  if (refersTo(Loop->bound(), V) || refersTo(Loop->Start, V))
    return std::nullopt;
  constexpr unsigned Wide = 192;
  auto Widened = [&](const Expr *Of) {
    return isSigned(Of) ? integers(Of, In).signExtend(Wide)
                        : integers(Of, In).zeroExtend(Wide);
  };
  VariesWithBuild |= P.variation().ofStatement(Loop->Start) ||
                     P.variation().ofStatement(Loop->bound());
  ConstantRange All = allOf(E->getType());
  APInt First = Widened(Loop->Start).getSignedMin();
  APInt Last = Widened(Loop->bound()).getSignedMax() -
               (Loop->Test->getOpcode() == BO_LT);
  APInt Most =
      (isSigned(E) ? All.getSignedMax() : All.getUnsignedMax()).zext(Wide);
  // Where the last step can wrap, the loop may go on from the type's minimum.
  if ((Last + Loop->Step).sgt(Most) || Last.slt(First) ||
      (First.isNegative() && !isSigned(Loop->bound())))
    return std::nullopt;
  return ConstantRange(First, Last + 1).truncate(All.getBitWidth());
}

ConstantRange RangeAnalysis::integerValues(const Expr *E,
                                           const FunctionDecl *In) {
  ConstantRange All = allOf(E->getType());
  if (auto Constant = constantIn(E); Constant && Constant->isInt())
    return APInt(Constant->getInt().extOrTrunc(All.getBitWidth()));
  VariesWithBuild |= P.variation().ofType(E->IgnoreParenImpCasts());
  E = unwrapped(E);
  VariesWithBuild |= P.variation().ofType(E);
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return integerCast(Cast, In);
  if (const auto *Op = dyn_cast<BinaryOperator>(E))
    return integerOperation(Op, In);
  if (const auto *Op = dyn_cast<UnaryOperator>(E);
      Op && Op->getOpcode() == UO_Minus)
    return ConstantRange(APInt(All.getBitWidth(), 0))
        .sub(integers(Op->getSubExpr(), In));
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E);
      Choice && !Choice->getTrueExpr()->getType()->isVoidType() &&
      !Choice->getFalseExpr()->getType()->isVoidType())
    return join(integers(Choice->getTrueExpr(), In),
                integers(Choice->getFalseExpr(), In), E);
  if (auto Read = asBuiltinRead(E, P.source())) {
    if (Read->Of == BuiltinVariable::ThreadIdx)
      return {APInt(32, 0), APInt(32, MaxBlockSize)};
    if (Read->Of == BuiltinVariable::BlockDim)
      return {APInt(32, 1), APInt(32, MaxBlockSize + 1)};
  }
  if (StringRef Name = mathFunction(E); Name == "min" || Name == "max") {
    const auto *C = cast<CallExpr>(E);
    // The overloads for mixed signs convert inside.
    if (C->getNumArgs() != 2 ||
        llvm::any_of(C->arguments(), [&](const Expr *A) {
          return !P.context().hasSameUnqualifiedType(A->getType(),
                                                     E->getType());
        }))
      return All;
    ConstantRange A = integers(C->getArg(0), In),
                  B = integers(C->getArg(1), In);
    if (Name == "min")
      return isSigned(E) ? A.smin(B) : A.umin(B);
    return isSigned(E) ? A.smax(B) : A.umax(B);
  }
  if (auto Counted = loopCounter(E, In))
    return *Counted;

  const Decl *Source = sourceOfValue(E);
  if (!Source)
    return All;
  auto [Known, IsNew] = KnownIntegers.try_emplace(Source, All);
  if (!IsNew)
    return Known->second;
  ConstantRange Result = ConstantRange::getEmpty(All.getBitWidth());
  for (const Site &Value : valuesOf(E, In))
    Result = join(Result, integers(Value.E, Value.In), E);
  return Known->second = Result.isEmptySet() ? All : Result;
}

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
  E = unwrapped(E);
  // A constant such as `2 * (real)M_PI` is taken apart, since another build
  // changes only its precision.
  bool IsTakenApart =
      isa<CastExpr, BinaryOperator>(E) && P.variation().ofValue(E);
  if (auto Constant = IsTakenApart ? std::nullopt : constantIn(E);
      Constant && Constant->isFloat() &&
      llvm::APFloat::getSizeInBits(Constant->getFloat().getSemantics()) <= 64)
    return rounded(hull({Constant->getFloat().convertToDouble()}), T);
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

Range RangeAnalysis::of(const Expr *E, const FunctionDecl *In) {
  if (!E || E->isValueDependent() || E->containsErrors())
    return {};
  if (E->getType()->isRealFloatingType())
    return reals(E, In);
  if (!E->getType()->isIntegralOrEnumerationType())
    return {};
  ConstantRange Values = integers(E, In);
  // It is empty where every evaluation is undefined.
  if (Values.isEmptySet())
    Values = allOf(E->getType());
  // Calls and deduction can carry a type of the build's choice to any place.
  VariesWithBuild |= RestsOnWidth && Followed == Callers::OnDevice &&
                     P.variation().ofAnyWidth();
  if (E->getType()->isSignedIntegerOrEnumerationType())
    return {Values.getSignedMin().signedRoundToDouble(),
            Values.getSignedMax().signedRoundToDouble()};
  return {Values.getUnsignedMin().roundToDouble(),
          Values.getUnsignedMax().roundToDouble()};
}

static Fact<Range> rangeOf(const Site &At, Callers Followed, const Program &P) {
  RangeAnalysis Analysis(P, Followed);
  Range Result = Analysis.of(At.E, At.In);
  Result.VariesWithBuild =
      Analysis.VariesWithBuild || (At.E && P.variation().ofStatement(At.E));
  return {Result, Analysis.Assumed};
}

Fact<Range> rangeOf(const Expr *E, const FunctionDecl *In, const Program &P) {
  return rangeOf({E, In}, Callers::All, P);
}

Fact<Range> deviceRangeOf(const Expr *E, const FunctionDecl *In,
                          const Program &P) {
  return rangeOf({E, In}, Callers::OnDevice, P);
}

Range localRangeOf(const Expr *E, const FunctionDecl *In, const Program &P) {
  return rangeOf({E, In}, Callers::None, P).estimate();
}

} // namespace regfix
