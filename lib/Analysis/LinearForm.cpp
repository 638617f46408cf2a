//===- LinearForm.cpp - Constants and linear expressions ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/LinearForm.h"
#include "regfix/Analysis/Addresses.h"
#include "regfix/Analysis/Definitions.h"

namespace regfix {

std::optional<int64_t> constantValue(const Expr *E, const ASTContext &Context) {
  Expr::EvalResult Result;
  if (!E || E->isValueDependent() || !E->EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue();
}

std::optional<int64_t> literalValue(const Expr *E, const Program &P) {
  if (const auto *Default = dyn_cast_or_null<CXXDefaultArgExpr>(E);
      Default && !P.isOwn(Default->getParam()))
    return constantValue(E, P.context());
  if (!E || anyNode(E, [](const Stmt *S) {
        return !isa<IntegerLiteral, ParenExpr, ImplicitCastExpr, UnaryOperator,
                    BinaryOperator>(S);
      }))
    return std::nullopt;
  // A number in a macro's argument is spelled in place; one in its body is not.
  auto Spelled = P.source().spanEvenIfQuoted(E->getSourceRange());
  return Spelled && llvm::none_of(P.source().words(*Spelled),
                                  [](const Source::Word &W) {
                                    return W.Kind == tok::raw_identifier;
                                  })
             ? constantValue(E, P.context())
             : std::nullopt;
}

bool isLengthOf(const Expr *Count, const VarDecl *Array, const Program &P) {
  auto Declared = Array->getTypeSourceInfo()
                      ->getTypeLoc()
                      .getUnqualifiedLoc()
                      .getAs<ArrayTypeLoc>();
  const Expr *Length = Declared ? Declared.getSizeExpr() : nullptr;
  auto Value = constantValue(Count, P.context());
  return Value && Value == constantValue(Length, P.context()) &&
         (haveSameText(Count, Length, P) ||
          (literalValue(Count, P) && literalValue(Length, P)));
}

bool passesZero(const Call &Site, const Program &P) {
  return Site.arguments().size() == 1 &&
         literalValue(Site.arguments()[0], P) == 0;
}

constexpr unsigned MaxVariables = 32;

/// Overflow wraps.
static int64_t multiplyAdd(int64_t A, int64_t B, int64_t C) {
  return static_cast<int64_t>((static_cast<uint64_t>(A) * B) + C);
}

void LinearForm::add(const LinearForm &Other, int64_t Factor) {
  Constant = multiplyAdd(Other.Constant, Factor, Constant);
  for (const auto &[Key, Added] : Other.Terms) {
    Term &Sum = Terms[Key];
    Sum = {Added.Operand, multiplyAdd(Added.Factor, Factor, Sum.Factor)};
    if (Sum.Factor == 0)
      Terms.erase(Key);
  }
}

namespace {

struct FormBuilder {
  LinearForm ofValue(const Expr *E);
  LinearForm ofAddress(const Expr *E);
  LinearForm ofOperation(const BinaryOperator *Op);
  LinearForm opaque(const Expr *E) const;
  const Expr *lookThrough(const VarDecl *V) {
    return Expands && V && ++Variables <= MaxVariables ? onlyValueOf(V, P)
                                                       : nullptr;
  }

  const Program &P;
  bool Expands = false;
  unsigned Variables = 0;
};

} // namespace

LinearForm FormBuilder::opaque(const Expr *E) const {
  llvm::FoldingSetNodeID Key;
  E->Profile(Key, P.context(), /*Canonical=*/true);
  LinearForm Form;
  Form.Terms[Key.computeStableHash()] = {E, 1};
  return Form;
}

LinearForm FormBuilder::ofOperation(const BinaryOperator *Op) {
  if ((!Op->isAdditiveOp() && Op->getOpcode() != BO_Mul &&
       Op->getOpcode() != BO_Shl) ||
      Op->getRHS()->getType()->isPointerType())
    return opaque(Op);
  LinearForm L = ofValue(Op->getLHS()), R = ofValue(Op->getRHS());
  if (Op->isAdditiveOp()) {
    L.add(R, Op->getOpcode() == BO_Add ? 1 : -1);
    return L;
  }
  bool Shifts = Op->getOpcode() == BO_Shl;
  if (!Shifts && L.Terms.empty())
    std::swap(L, R);
  if (!R.Terms.empty() || (Shifts && !llvm::isUInt<5>(R.Constant)))
    return opaque(Op);
  LinearForm Product;
  Product.add(L, Shifts ? int64_t(1) << R.Constant : R.Constant);
  return Product;
}

LinearForm FormBuilder::ofValue(const Expr *E) {
  E = E->IgnoreParens();
  if (auto Constant = constantValue(E, P.context()))
    return {.Constant = *Constant};
  if (E->getType()->isPointerType())
    return ofAddress(E);
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    const Expr *From = Cast->getSubExpr();
    bool KeepsValue = From->getType()->isIntegralOrEnumerationType() &&
                      (isLoad(E) || bytesOf(E->getType(), P.context()) >= 4);
    return Expands || KeepsValue ? ofValue(From) : opaque(E);
  }
  if (const auto *Op = dyn_cast<BinaryOperator>(E))
    return ofOperation(Op);
  const Expr *Value = lookThrough(namedVariable(E));
  return Value ? ofValue(Value) : opaque(E);
}

LinearForm FormBuilder::ofAddress(const Expr *E) {
  Address Place = addressOf(E);
  const Expr *Base = Place.Base.E->IgnoreParenCasts();
  bool IsIndirect = isLoad(Place.Base.E) ||
                    (Place.Root && Place.Root->getType()->isReferenceType());
  const Expr *Value = IsIndirect ? lookThrough(namedVariable(Base)) : nullptr;
  LinearForm Sum = Value ? ofAddress(Value) : opaque(Base);
  for (const Address::Step &S : llvm::reverse(Place.Steps))
    Sum.add(S.Index ? ofValue(S.Index) : LinearForm{.Constant = 1},
            S.bytes(P.context()));
  return Sum;
}

LinearForm formOf(const Expr *E, const Program &P) {
  return FormBuilder{P}.ofValue(E);
}

LinearForm expandedFormOf(const Expr *IntegerOrPointer, const Program &P) {
  return FormBuilder{P, /*Expands=*/true}.ofValue(IntegerOrPointer);
}

LinearForm expandedFormOfAddress(const Expr *LValue, const Program &P) {
  return FormBuilder{P, /*Expands=*/true}.ofAddress(LValue);
}

} // namespace regfix
