//===- Rounding.cpp - Where an edit can move the last bit -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Rounding.h"
#include "regfix/Analysis/Addresses.h"
#include "regfix/Analysis/Definitions.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Analysis/Uses.h"
#include "regfix/Dialect/Cuda.h"

using namespace clang;

namespace regfix {

/// The toolkit's narrow types are classes, whose operators fuse as well.
static bool isFloating(QualType T) {
  const auto *Class = T.getNonReferenceType()->getAsCXXRecordDecl();
  return T->isRealFloatingType() ||
         (Class && llvm::is_contained(
                       {"__half", "__half2", "__nv_bfloat16", "__nv_bfloat162"},
                       nameOf(Class)));
}

static bool isFloatingOperation(const Stmt *S,
                                ArrayRef<BinaryOperatorKind> Kinds) {
  if (const auto *Call = dyn_cast_or_null<CXXOperatorCallExpr>(S))
    return isFloating(Call->getType()) &&
           llvm::any_of(Kinds, [&](BinaryOperatorKind Kind) {
             return BinaryOperator::getOverloadedOperator(Kind) ==
                    Call->getOperator();
           });
  const auto *Op = dyn_cast_or_null<BinaryOperator>(S);
  return Op && Op->getType()->isRealFloatingType() &&
         llvm::is_contained(Kinds, Op->getOpcode());
}

static bool isFloatingProduct(const Stmt *S) {
  return isFloatingOperation(S, {BO_Mul, BO_MulAssign});
}

bool mayBeProduct(const Expr *Value) {
  if (const auto *List = dyn_cast_or_null<InitListExpr>(Value))
    return llvm::any_of(List->inits(), mayBeProduct);
  if (!Value || !Value->IgnoreParenCasts()->getType()->isRealFloatingType())
    return false;
  Value = Value->IgnoreParenCasts();
  if (const auto *Op = dyn_cast<BinaryOperator>(Value))
    return !llvm::is_contained({BO_Add, BO_Sub, BO_AddAssign, BO_SubAssign},
                               Op->getOpcode());
  // nvcc sees through the elements of a local.
  const VarDecl *Holder = enclosingVariable(Value);
  if (isa<ArraySubscriptExpr>(Value) || operandOf(UO_Deref, Value))
    return Holder && isAutomatic(Holder);
  return !isa<FloatingLiteral, ImplicitValueInitExpr, CXXScalarValueInitExpr>(
      Value);
}

/// Whether the code shows that a product can be the value of \p S.
static bool yieldsProduct(const Stmt *S, const Program &P, unsigned Depth = 0) {
  constexpr unsigned MostDepth = 6;
  const auto *E = dyn_cast_or_null<Expr>(S);
  if (!E || Depth == MostDepth || isFloatingProduct(E = E->IgnoreParenCasts()))
    return E && isFloating(E->getType());
  auto Yields = [&](const Stmt *Part) {
    return yieldsProduct(Part, P, Depth + 1);
  };
  if (isa<ConditionalOperator>(E) || operandOf(UO_Minus, E))
    return llvm::any_of(E->children(), Yields);
  if (const auto *Site = dyn_cast<CallExpr>(E))
    return P.isOwn(Site->getDirectCallee()) &&
           anyNode(Site->getDirectCallee()->getBody(), [&](const Stmt *Node) {
             const auto *Return = dyn_cast<ReturnStmt>(Node);
             return Return && Yields(Return->getRetValue());
           });
  const VarDecl *V = namedVariable(E);
  return V && isFloating(V->getType()) && Yields(onlyValueOf(V, P));
}

static bool isSummed(const Site &Access, const Program &P, bool FollowsCopy) {
  const Body &B = P.body(Access.In);
  const Stmt *User = B.user(Access.E);
  User = isLoad(User) ? B.user(User) : User;
  const auto *Copy = dyn_cast_or_null<DeclStmt>(User);
  if (!Copy || !FollowsCopy)
    return isFloatingOperation(User,
                               {BO_Add, BO_Sub, BO_AddAssign, BO_SubAssign});
  return llvm::any_of(Copy->decls(), [&](const Decl *D) {
    const auto *V = dyn_cast<VarDecl>(D);
    return V && llvm::any_of(P.referencesTo(V), [&](const Reference &Ref) {
             return isSummed({Ref.E, Ref.In}, P, /*FollowsCopy=*/false);
           });
  });
}

bool carriesProductToSum(const VarDecl *V, const Program &P) {
  bool GetsProduct = false, IsSummed = false;
  for (const Uses::Access &A : usesOf(V, P).Accesses) {
    const Body &B = P.body(A.In);
    const Stmt *User = B.user(A.E);
    const BinaryOperator *Assignment = asAssignment(User);
    GetsProduct |= Assignment ? yieldsProduct(Assignment->getRHS(), P)
                              : isFloatingProduct(User);
    IsSummed |= isSummed(A, P, /*FollowsCopy=*/true);
  }
  return GetsProduct && IsSummed;
}

/// A build with --use_fast_math makes the plain functions approximate too.
static bool isApproximate(const FunctionDecl *F, const Program &P) {
  StringRef Name = libraryName(F, P);
  if (Name.empty())
    return false;
  Name.consume_front("__");
  return Name.starts_with("rsqrt") ||
         ((Name.consume_back("f") ||
           llvm::any_of(F->parameters(),
                        [](const ParmVarDecl *V) {
                          return V->getType()->isFloat32Type();
                        })) &&
          llvm::is_contained({"exp", "exp2", "exp10", "log", "log2", "log10",
                              "sin", "cos", "tan", "tanh", "sincos", "pow",
                              "sqrt", "fdivide"},
                             Name));
}

/// The operands of \p S, if a build may compute it approximately.
static llvm::SmallVector<const Expr *, 2>
approximatedOperands(const Stmt *S, const Program &P) {
  if (const auto *Site = dyn_cast<CallExpr>(S);
      Site && isApproximate(Site->getDirectCallee(), P))
    return llvm::to_vector<2>(Site->arguments());
  if (const auto *Asm = dyn_cast<GCCAsmStmt>(S);
      Asm && mentions(Asm->getAsmString(), "approx"))
    return llvm::to_vector<2>(Asm->inputs());
  if (const auto *Op = dyn_cast<BinaryOperator>(S);
      Op && isFloatingOperation(Op, {BO_Div, BO_DivAssign}) &&
      Op->getRHS()->getType()->isFloat32Type())
    return {Op->getRHS()};
  return {};
}

bool multipliesFloats(const FunctionDecl *Kernel, const Program &P) {
  return llvm::any_of(P.reachableFrom(Kernel), [&](const FunctionDecl *F) {
    return (!P.isOwn(F) && isFloating(F->getReturnType())) ||
           llvm::any_of(P.body(F).Nodes, [&](const Stmt *S) {
             return isFloatingProduct(S) ||
                    isFloatingOperation(S, {BO_Div, BO_DivAssign}) ||
                    !approximatedOperands(S, P).empty();
           });
  });
}

/// Whether \p S may read only constants, counters, and what is computed from
/// those. The variables in \p Open are taken to be such values.
static bool mayFollowFromConstants(const Stmt *S, const FunctionDecl *In,
                                   const Program &P,
                                   llvm::DenseSet<const VarDecl *> &Open) {
  return !anyNode(S, [&](const Stmt *Node) {
    const auto *Ref = dyn_cast<DeclRefExpr>(Node);
    const VarDecl *V = Ref ? namedVariable(Ref) : nullptr;
    if (!V || !dependenceOf(Ref, In, P).OnData || !Open.insert(V).second)
      return false;
    if (!isAutomatic(V) && !isa<ParmVarDecl>(V))
      return !V->isUsableInConstantExpressions(P.context());
    std::vector<Definition> First = initialValuesOf(V, P);
    auto MayFollow = [&](const Definition &D) {
      return mayFollowFromConstants(D.E, D.In, P, Open);
    };
    return (isa<ParmVarDecl>(V) && isKernel(ownerOf(V))) ||
           (!First.empty() && llvm::none_of(First, MayFollow)) ||
           llvm::any_of(usesOf(V, P).Accesses, [&](const Uses::Access &A) {
             return A.Writes && !mayFollowFromConstants(P.body(A.In).user(A.E),
                                                        A.In, P, Open);
           });
  });
}

bool foldsApproximation(const ForStmt *Loop, const FunctionDecl *In,
                        const Program &P) {
  const Body &B = P.body(In);
  auto Changes = [&](const Expr *E) {
    return anyVariable(E, [&](const VarDecl *V) {
      const Uses &U = usesOf(V, P);
      return U.isWrittenIn(Loop, B) || B.within(V->getInit(), Loop) ||
             (U.firstWrite() && llvm::any_of(U.Calls, [&](const Call &Site) {
                return B.within(Site.E, Loop);
              }));
    });
  };
  auto Folds = [&](const Stmt *S, const FunctionDecl *F) {
    return llvm::any_of(approximatedOperands(S, P), [&](const Expr *Operand) {
      llvm::DenseSet<const VarDecl *> Open;
      return (F == In ? Changes(Operand)
                      : !Operand->isEvaluatable(P.context())) &&
             !Operand->getType()->isPointerType() &&
             mayFollowFromConstants(Operand, F, P, Open);
    });
  };
  return anyNode(Loop->getBody(),
                 [&](const Stmt *S) { return Folds(S, In); }) ||
         llvm::any_of(B.Calls, [&](const Call &Site) {
           return B.within(Site.E, Loop->getBody()) && Changes(Site.E) &&
                  llvm::any_of(
                      P.reachableFrom(Site.Callee), [&](const FunctionDecl *F) {
                        return P.isOwn(F) && llvm::any_of(P.body(F).Nodes,
                                                          [&](const Stmt *S) {
                                                            return Folds(S, F);
                                                          });
                      });
         });
}

} // namespace regfix
