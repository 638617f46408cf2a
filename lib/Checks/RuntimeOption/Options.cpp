//===- Options.cpp - Code that an option turns off ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "regfix/Analysis/LinearForm.h"

namespace regfix {

bool canBeOption(const DeclaratorDecl *D, const Program &P) {
  const Type *T = D->getType().getTypePtr();
  const auto *Alias = dyn_cast<TypedefType>(T);
  return D->getIdentifier() && T->isIntegerType() && !T->isEnumeralType() &&
         !D->getType().isVolatileQualified() &&
         (isa<BuiltinType>(T) || (Alias && !P.isOwn(Alias->getDecl()))) &&
         !P.variation().ofType(D);
}

static bool namesOption(const Stmt *S, const DeclaratorDecl *Option) {
  if (const auto *Member = dyn_cast<MemberExpr>(S))
    return Member->getMemberDecl() == Option &&
           isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts());
  return isa<DeclRefExpr>(S) && cast<DeclRefExpr>(S)->getDecl() == Option;
}

/// A value of \p Option for which \p Condition is \p Outcome.
static std::optional<int64_t> valueFor(const Expr *Condition, bool Outcome,
                                       const DeclaratorDecl *Option,
                                       const Program &P) {
  const Expr *E = Condition->IgnoreParenImpCasts();
  if (namesOption(E, Option))
    return Outcome;
  if (const Expr *Negated = operandOf(UO_LNot, E))
    return valueFor(Negated, !Outcome, Option, P);
  const auto *Op = dyn_cast<BinaryOperator>(E);
  if (!Op)
    return std::nullopt;
  if (Op->getOpcode() == (Outcome ? BO_LOr : BO_LAnd)) {
    auto Left = valueFor(Op->getLHS(), Outcome, Option, P);
    return Left ? Left : valueFor(Op->getRHS(), Outcome, Option, P);
  }
  auto Other = namesOption(Op->getLHS()->IgnoreParenImpCasts(), Option)
                   ? constantValue(Op->getRHS(), P.context())
                   : std::nullopt;
  if (!Other || *Other < 0 || *Other > INT8_MAX ||
      !llvm::is_contained({BO_EQ, BO_NE, BO_GT}, Op->getOpcode()))
    return std::nullopt;
  if ((Op->getOpcode() == BO_EQ) == Outcome)
    return Other;
  // The other side of a flag.
  return *Other <= 1 && Op->getOpcode() != BO_GT
             ? std::optional<int64_t>(1 - *Other)
             : std::nullopt;
}

std::vector<OptionalArm> optionalArms(const DeclaratorDecl *Option,
                                      const FunctionDecl *F, const Program &P) {
  const Body &B = P.body(F);
  bool IsBool = Option->getType()->isBooleanType();
  std::vector<OptionalArm> Arms;
  for (const Stmt *S : B.Nodes) {
    // A kernel for a count of 0 would be lean, and of no use.
    if (!IsBool && namesOption(S, Option)) {
      const Stmt *User = B.user(S);
      while (isa_and_nonnull<ImplicitCastExpr>(User))
        User = B.user(User);
      const auto *Op = dyn_cast_or_null<BinaryOperator>(User);
      if (!isa_and_nonnull<IfStmt, ConditionalOperator>(User) &&
          !operandOf(UO_LNot, User) &&
          !(Op &&
            (Op->isLogicalOp() || (Op->isComparisonOp() &&
                                   constantValue(Op->getRHS(), P.context())))))
        return {};
    }
    const auto *If = dyn_cast<IfStmt>(S);
    if (!If || !If->getCond() || !hasWorkBeside(If, B))
      continue;
    for (const Stmt *Arm : {If->getThen(), If->getElse()})
      if (auto Value = valueFor(If->getCond(), Arm != If->getThen(), Option, P);
          Arm && Value)
        Arms.push_back({Arm, !IsBool  ? std::to_string(*Value)
                             : *Value ? "true"
                                      : "false"});
  }
  return Arms;
}

Finding &reportArm(SourceLocation Loc, const DeclaratorDecl *Option,
                   const Stmt *Arm, const FunctionDecl *Kernel,
                   CheckContext &C) {
  Finding &Found = C.report(
      Loc, Kernel, Symptom::Peak,
      format("every launch pays with registers for the code that '{0}' can "
             "turn off",
             nameOf(Option)));
  Found.Speculative = true;
  Found.Subjects = {C.Text.locate(Arm->getBeginLoc()),
                    C.Text.locate(Arm->getEndLoc())};
  return Found;
}

} // namespace regfix
