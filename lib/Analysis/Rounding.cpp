//===- Rounding.cpp - Where an edit can move the last bit -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Rounding.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Analysis/Uses.h"

using namespace clang;

namespace regfix {

static bool isFloatingOperation(const Stmt *S,
                                ArrayRef<BinaryOperatorKind> Kinds) {
  const auto *Op = dyn_cast_or_null<BinaryOperator>(S);
  return Op && Op->getType()->isRealFloatingType() &&
         llvm::is_contained(Kinds, Op->getOpcode());
}

static bool isFloatingProduct(const Stmt *S) {
  return isFloatingOperation(S, {BO_Mul, BO_MulAssign});
}

bool multipliesFloats(const FunctionDecl *Kernel, const Program &P) {
  return llvm::any_of(P.reachableFrom(Kernel), [&](const FunctionDecl *F) {
    return (!P.isOwn(F) && F->getReturnType()->isRealFloatingType()) ||
           llvm::any_of(P.body(F).Nodes, [](const Stmt *S) {
             return isFloatingProduct(S) ||
                    isFloatingOperation(S, {BO_Div, BO_DivAssign});
           });
  });
}

bool carriesProductToSum(const VarDecl *V, const Program &P) {
  bool GetsProduct = false, IsSummed = false;
  for (const Uses::Access &A : usesOf(V, P).Accesses) {
    const Body &B = P.body(A.In);
    const Stmt *User = B.user(A.E);
    const BinaryOperator *Assignment = asAssignment(User);
    GetsProduct |= isFloatingProduct(
        Assignment ? Assignment->getRHS()->IgnoreParens() : User);
    IsSummed |=
        isFloatingOperation(isLoad(User) ? B.user(User) : User,
                            {BO_Add, BO_Sub, BO_AddAssign, BO_SubAssign});
  }
  return GetsProduct && IsSummed;
}

bool foldsApproximation(const ForStmt *Loop, const FunctionDecl *In,
                        const Program &P) {
  const Body &B = P.body(In);
  return llvm::any_of(B.Calls, [&](const Call &Site) {
    StringRef Name = libraryName(Site.Callee, P);
    if (!B.within(Site.E, Loop->getBody()) ||
        !Site.E->getType()->isRealFloatingType() ||
        !(Name.starts_with("rsqrt") ||
          llvm::is_contained({"__expf", "__exp10f", "__logf", "__log2f",
                              "__log10f", "__sinf", "__cosf", "__tanf",
                              "__powf", "__fdividef"},
                             Name)))
      return false;
    return llvm::any_of(Site.arguments(), [&](const Expr *Argument) {
      Dependence On = dependenceOf(Argument, In, P);
      return !On.OnData && llvm::any_of(On.Loops, [&](const auto &Counted) {
        return Counted.Loop == Loop;
      });
    });
  });
}

} // namespace regfix
