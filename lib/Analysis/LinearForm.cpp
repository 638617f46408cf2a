//===- LinearForm.cpp - An index or address as a sum ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/LinearForm.h"
#include "regfix/Analysis/Addresses.h"
#include "regfix/Analysis/Loops.h"

namespace regfix {

constexpr unsigned MaxVariables = 32;

/// Overflow wraps, as a form is only a hint.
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

const Expr *onlyValueOf(const VarDecl *V, const Program &P) {
  if (!V || !isAutomatic(V) || isa<ParmVarDecl>(V))
    return nullptr;
  const Uses &U = usesOf(V, P);
  if (V->getType()->isReferenceType() || U.isConstant())
    return V->getInit();
  if (V->hasInit() || !U.isPrivate() ||
      llvm::count_if(U.Accesses, [](auto &A) { return A.Writes; }) != 1)
    return nullptr;
  const auto *Assign = dyn_cast_or_null<BinaryOperator>(
      P.body(U.firstWrite()->In).user(U.firstWrite()->E));
  return Assign && Assign->getOpcode() == BO_Assign ? Assign->getRHS()
                                                    : nullptr;
}

namespace {

class FormBuilder {
public:
  explicit FormBuilder(const Program &P) : P(P) {}

  LinearForm ofValue(const Expr *E);
  LinearForm ofAddress(const Expr *E);

private:
  LinearForm ofOperation(const BinaryOperator *Op);
  LinearForm opaque(const Expr *E) const;
  const Expr *lookThrough(const VarDecl *V) {
    return V && ++Variables <= MaxVariables ? onlyValueOf(V, P) : nullptr;
  }

  const Program &P;
  unsigned Variables = 0;
};

} // namespace

LinearForm FormBuilder::opaque(const Expr *E) const {
  llvm::FoldingSetNodeID Key;
  E->Profile(Key, P.context(), /*Canonical=*/true);
  return {{{Key.computeStableHash(), {E, 1}}}};
}

LinearForm FormBuilder::ofOperation(const BinaryOperator *Op) {
  if (!Op->isAdditiveOp() && Op->getOpcode() != BO_Mul &&
      Op->getOpcode() != BO_Shl)
    return opaque(Op);
  LinearForm L = ofValue(Op->getLHS()), R = ofValue(Op->getRHS());
  if (Op->isAdditiveOp()) {
    QualType Pointee = Op->getLHS()->getType()->getPointeeType();
    int64_t Stride = Pointee.isNull() ? 1 : bytesOf(Pointee, P.context());
    L.add(R, Op->getOpcode() == BO_Add ? Stride : -Stride);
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
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return Cast->getCastKind() == CK_ArrayToPointerDecay
               ? ofAddress(Cast->getSubExpr())
               : ofValue(Cast->getSubExpr());
  if (const auto *Op = dyn_cast<BinaryOperator>(E))
    return ofOperation(Op);
  if (const auto *Op = dyn_cast<UnaryOperator>(E);
      Op && Op->getOpcode() == UO_AddrOf)
    return ofAddress(Op->getSubExpr());
  const Expr *Value = lookThrough(namedVariable(E));
  return Value ? ofValue(Value) : opaque(E);
}

LinearForm FormBuilder::ofAddress(const Expr *E) {
  E = E->IgnoreParenCasts();
  const ASTContext &AST = P.context();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
    LinearForm Sum = ofValue(Element->getBase());
    Sum.add(ofValue(Element->getIdx()), bytesOf(E->getType(), AST));
    return Sum;
  }
  if (const auto *Op = dyn_cast<UnaryOperator>(E);
      Op && Op->getOpcode() == UO_Deref)
    return ofValue(Op->getSubExpr());
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    if (!Field || Field->getParent()->isInvalidDecl())
      return opaque(E);
    LinearForm Sum = Member->isArrow() ? ofValue(Member->getBase())
                                       : ofAddress(Member->getBase());
    Sum.Constant +=
        AST.toCharUnitsFromBits(AST.getFieldOffset(Field)).getQuantity();
    return Sum;
  }
  const VarDecl *V = namedVariable(E);
  const Expr *Bound =
      V && V->getType()->isReferenceType() ? lookThrough(V) : nullptr;
  return Bound ? ofAddress(Bound) : opaque(E);
}

LinearForm formOfValue(const Expr *E, const Program &P) {
  return FormBuilder(P).ofValue(E);
}

LinearForm formOfAddress(const Expr *LValue, const Program &P) {
  return FormBuilder(P).ofAddress(LValue);
}

} // namespace regfix
