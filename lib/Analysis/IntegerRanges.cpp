//===- IntegerRanges.cpp - Integers, as their types wrap them -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RangeAnalysis.h"
#include "regfix/Analysis/Loops.h"

using llvm::APInt;
using llvm::ConstantRange;

namespace regfix {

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
  ConstantRange L = integers(Op->getLHS(), In), R = integers(Op->getRHS(), In);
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
  const VarDecl *V = isa<DeclRefExpr>(E) ? namedVariable(E) : nullptr;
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

static std::optional<ConstantRange> builtinIndex(const PseudoObjectExpr *E,
                                                 const Program &P) {
  const auto *Property = dyn_cast<MSPropertyRefExpr>(E->getSyntacticForm());
  const auto *Class =
      Property ? Property->getBaseExpr()->getType()->getAsCXXRecordDecl()
               : nullptr;
  if (!Class || P.source().isProjectCode(Class->getLocation()))
    return std::nullopt;
  if (Class->getName() == "__cuda_builtin_threadIdx_t")
    return ConstantRange(APInt(32, 0), APInt(32, 1024));
  if (Class->getName() == "__cuda_builtin_blockDim_t")
    return ConstantRange(APInt(32, 1), APInt(32, 1025));
  return std::nullopt;
}

ConstantRange RangeAnalysis::integers(const Expr *E, const FunctionDecl *In) {
  ConstantRange All = allOf(E->getType());
  if (auto Constant = constantIn(E); Constant && Constant->isInt())
    return APInt(Constant->getInt().extOrTrunc(All.getBitWidth()));
  E = unwrapped(E);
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
  if (const auto *Index = dyn_cast<PseudoObjectExpr>(E))
    return builtinIndex(Index, P).value_or(All);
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

} // namespace regfix
