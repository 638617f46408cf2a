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
  if (const auto *Call = dyn_cast_or_null<CallExpr>(S);
      Call && Call->getDirectCallee() && isFloating(Call->getType())) {
    std::string Name = nameOf(Call->getDirectCallee());
    StringRef Stem = StringRef(Name).rtrim('2');
    return Stem == "__hmul" ? llvm::is_contained(Kinds, BO_Mul)
                            : (Stem == "__hadd" || Stem == "__hsub") &&
                                  llvm::is_contained(Kinds, BO_Add);
  }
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

/// An array that stays in memory keeps its products from being fused.
static bool isLikelyInRegisters(const VarDecl *V) {
  return V && isAutomatic(V) &&
         (isFloating(V->getType().getNonReferenceType()) ||
          V->getType().getNonReferenceType()->isRecordType());
}

namespace {

/// Follows floating values through variables, arguments and results.
class ProductFlow {
public:
  ProductFlow(const Program &P, bool FastMath) : P(P), FastMath(FastMath) {}

  bool getsProduct(const VarDecl *V);
  bool isSummed(const VarDecl *V);
  bool isSummed(const Site &Value);

private:
  bool yieldsProduct(const Stmt *S);

  const Program &P;
  bool FastMath;
  /// The variables and functions that each direction has been through.
  llvm::DenseSet<const Decl *> Sources, Sinks;
};

} // namespace

bool ProductFlow::yieldsProduct(const Stmt *S) {
  auto Yields = [&](const Stmt *Part) { return yieldsProduct(Part); };
  if (isa_and_nonnull<InitListExpr, CXXConstructExpr>(S))
    return llvm::any_of(S->children(), Yields);
  const Expr *E = isa_and_nonnull<Expr>(S)
                      ? cast<Expr>(S)->IgnoreImplicit()->IgnoreParenCasts()
                      : nullptr;
  if (!E || !isFloating(E->getType()))
    return false;
  // The approximations end in a product.
  if (isFloatingProduct(E) ||
      (!approximatedOperands(E, P).empty() &&
       (FastMath || libraryCallee(dyn_cast<CallExpr>(E), P).starts_with("__"))))
    return true;
  if (isa<ConditionalOperator>(E) || operandOf(UO_Minus, E))
    return llvm::any_of(E->children(), Yields);
  if (const BinaryOperator *Assignment = asAssignment(E))
    return Yields(Assignment->getRHS());
  if (const auto *Site = dyn_cast<CallExpr>(E))
    return P.isOwn(Site->getDirectCallee()) &&
           Sources.insert(Site->getDirectCallee()).second &&
           anyNode(Site->getDirectCallee()->getBody(), [&](const Stmt *Node) {
             const auto *Return = dyn_cast<ReturnStmt>(Node);
             return Return && Yields(Return->getRetValue());
           });
  const VarDecl *V = enclosingVariable(E);
  return isLikelyInRegisters(V) && getsProduct(V);
}

bool ProductFlow::getsProduct(const VarDecl *V) {
  return Sources.insert(V).second &&
         (llvm::any_of(initialValuesOf(V, P),
                       [&](const Definition &First) {
                         return !(First.Passing && First.Passing->launch()) &&
                                yieldsProduct(First.E);
                       }) ||
          llvm::any_of(usesOf(V, P).Accesses, [&](const Uses::Access &A) {
            return A.Writes && yieldsProduct(P.body(A.In).user(A.E));
          }));
}

bool ProductFlow::isSummed(const Site &Value) {
  const Stmt *User = P.body(Value.In).user(Value.E);
  auto IsSummedLocal = [&](const Decl *D) {
    const auto *V = dyn_cast_or_null<VarDecl>(D);
    return isLikelyInRegisters(V) && isSummed(V);
  };
  if (isFloatingOperation(User, {BO_Add, BO_Sub, BO_AddAssign, BO_SubAssign}))
    return true;
  if (isa_and_nonnull<CastExpr, ConditionalOperator>(User) ||
      operandOf(UO_Minus, User))
    return isSummed({cast<Expr>(User), Value.In});
  if (const auto *Decls = dyn_cast_or_null<DeclStmt>(User))
    return llvm::any_of(Decls->decls(), IsSummedLocal);
  if (const BinaryOperator *Assignment = asAssignment(User))
    return IsSummedLocal(enclosingVariable(Assignment->getLHS()));
  if (isa_and_nonnull<ReturnStmt>(User))
    return Sinks.insert(Value.In).second &&
           llvm::any_of(P.callsTo(Value.In), [&](const Call &Site) {
             return Site.Caller && isSummed({Site.E, Site.Caller});
           });
  for (const Call &Site : P.body(Value.In).Calls)
    if (Site.E == User && P.isOwn(Site.Callee))
      for (auto [Argument, Parameter] :
           llvm::zip(Site.arguments(), Site.Callee->parameters()))
        if (P.body(Value.In).within(Value.E, Argument))
          return IsSummedLocal(Parameter);
  return false;
}

bool ProductFlow::isSummed(const VarDecl *V) {
  return Sinks.insert(V).second &&
         llvm::any_of(usesOf(V, P).Accesses, [&](const Uses::Access &A) {
           return A.Reads && isSummed(A);
         });
}

bool carriesProductToSum(const VarDecl *V, const Program &P, bool FastMath) {
  ProductFlow Flow(P, FastMath);
  return Flow.getsProduct(V) && Flow.isSummed(V);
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

static bool findsOtherRounding(const ForStmt *Loop, const FunctionDecl *In,
                               const Program &P, bool FastMath) {
  const Body &B = P.body(In);
  auto Changes = [&](const Expr *E) {
    return anyNode(E, llvm::IsaPred<CXXThisExpr>) ||
           anyVariable(E, [&](const VarDecl *V) {
             const Uses &U = usesOf(V, P);
             return U.isWrittenIn(Loop, B) || B.within(V->getInit(), Loop) ||
                    (U.firstWrite() &&
                     llvm::any_of(U.Calls, [&](const Call &Site) {
                       return B.within(Site.E, Loop);
                     }));
           });
  };
  auto Folds = [&](const Stmt *S, const FunctionDecl *F) {
    auto BecomesConstant = [&](const Expr *Operand) {
      llvm::DenseSet<const VarDecl *> Open;
      return (F == In ? Changes(Operand)
                      : !Operand->isEvaluatable(P.context())) &&
             !Operand->getType()->isPointerType() &&
             mayFollowFromConstants(Operand, F, P, Open);
    };
    // A product that is folded, or has a factor of 1, is no longer fused.
    const auto *Product = dyn_cast<BinaryOperator>(S);
    return llvm::any_of(approximatedOperands(S, P), BecomesConstant) ||
           (Product && isFloatingProduct(S) &&
            (BecomesConstant(Product->getLHS()) ||
             BecomesConstant(Product->getRHS())) &&
            ProductFlow(P, FastMath).isSummed({Product, F}));
  };
  // nvcc fuses within a pass, and after unrolling across passes too.
  auto CarriesProduct = [&](const VarDecl *V) {
    return isLikelyInRegisters(V) && !B.within(declarationOf(V, P), Loop) &&
           usesOf(V, P).isWrittenIn(Loop, B) &&
           carriesProductToSum(V, P, FastMath);
  };
  return anyNode(Loop, [&](const Stmt *S) { return Folds(S, In); }) ||
         anyVariable(Loop->getBody(), CarriesProduct) ||
         llvm::any_of(B.Calls, [&](const Call &Site) {
           return B.within(Site.E, Loop) && Changes(Site.E) &&
                  llvm::any_of(
                      P.reachableFrom(Site.Callee), [&](const FunctionDecl *F) {
                        return P.isOwn(F) && llvm::any_of(P.body(F).Nodes,
                                                          [&](const Stmt *S) {
                                                            return Folds(S, F);
                                                          });
                      });
         });
}

bool unrollingMayRound(const ForStmt *Loop, const FunctionDecl *In,
                       const Program &P, bool FastMath) {
  auto [Known, IsNew] = P.RoundsWhenUnrolled.try_emplace(Loop);
  if (IsNew)
    Known->second = findsOtherRounding(Loop, In, P, FastMath);
  return Known->second;
}

} // namespace regfix
