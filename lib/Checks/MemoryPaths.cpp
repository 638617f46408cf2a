//===- MemoryPaths.cpp - The pointers through which a kernel works --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MemoryPaths.h"
#include "regfix/Analysis/Constructs.h"
#include "regfix/Analysis/Effects.h"

namespace regfix {

bool pointsToConst(QualType T) {
  const auto *Class = T->getPointeeCXXRecordDecl();
  return T->isPointerType() && T->getPointeeType().isConstQualified() &&
         !(Class && Class->hasDefinition() && Class->hasMutableFields()) &&
         !holdsPointer(T->getPointeeType());
}

bool isOnlyLoadedFrom(const Site &Pointer, const Program &P) {
  const Body &B = P.body(Pointer.In);
  const Stmt *Value = B.user(Pointer.E);
  if (!isLoad(Value) || P.firstSkippedIn(Pointer.In))
    return false;
  for (const Stmt *User = B.user(Value); isa_and_nonnull<Expr>(User);
       User = B.user(User)) {
    const auto *E = cast<Expr>(User);
    const auto *Cast = dyn_cast<ImplicitCastExpr>(E);
    const auto *Sum = dyn_cast<BinaryOperator>(E);
    const auto *Member = dyn_cast<MemberExpr>(E);
    const auto *Copy = dyn_cast<CXXConstructExpr>(E);
    if (isLoad(E) || (Copy && Copy->getConstructor()->isTrivial()))
      return true;
    if (!(Cast && llvm::is_contained({CK_NoOp, CK_ArrayToPointerDecay},
                                     Cast->getCastKind())) &&
        !(Sum && Sum->isAdditiveOp()) && !operandOf(UO_Deref, E) &&
        !(Member && isa<FieldDecl>(Member->getMemberDecl())) &&
        !isa<ArraySubscriptExpr>(E))
      return false;
  }
  return false;
}

static bool castsConstAway(const Stmt *S) {
  const auto *Cast = dyn_cast<ExplicitCastExpr>(S);
  if (!Cast)
    return false;
  auto IsConst = [](const Expr *E) {
    return E->getType()->isPointerType() ? pointsToConst(E->getType())
                                         : E->getType().isConstQualified();
  };
  return (Cast->getType()->isPointerType() || Cast->isGLValue()) &&
         !IsConst(Cast) && IsConst(Cast->getSubExprAsWritten());
}

/// How many pointers the value of \p S leads through, at least: 0, 1 or 2.
static int pointerDepth(const Stmt *S) {
  const auto *E = dyn_cast_or_null<Expr>(S);
  if (!E || E->getType()->isFunctionPointerType())
    return 0;
  QualType T = E->getType();
  return holdsPointer(T) +
         (T->isPointerType() && holdsPointer(T->getPointeeType()));
}

static bool keepsOrigin(const CastExpr *Cast) {
  switch (Cast->getCastKind()) {
  case CK_LValueToRValue:
  case CK_NoOp:
  case CK_ArrayToPointerDecay:
  case CK_NullToPointer:
  case CK_PointerToBoolean:
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
  case CK_ToVoid:
    return true;
  case CK_BitCast:
    // Otherwise plain bytes could be read as a pointer, or written into one.
    return pointerDepth(Cast) == 1 && pointerDepth(Cast->getSubExpr()) == 1;
  default:
    return false;
  }
}

/// Whether each address that \p S yields is null, a variable's or an operand's,
/// and no address becomes a number. This lists what the alias proof follows.
static bool keepsOrigins(const Stmt *S, const Program &P) {
  if (pointerDepth(S) == 0 && llvm::none_of(S->children(), pointerDepth))
    return true;
  if (const auto *Cast = dyn_cast<CastExpr>(S))
    return keepsOrigin(Cast);
  if (const auto *Op = dyn_cast<BinaryOperator>(S))
    return Op->getOpcode() != BO_Sub ||
           !Op->getRHS()->getType()->isPointerType();
  if (const auto *Member = dyn_cast<MemberExpr>(S)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    const FunctionDecl *Method = Member->getMemberDecl()->getAsFunction();
    return Field ? !Field->getParent()->isUnion()
                 : !Method || Method->isTrivial() || P.isOwn(Method) ||
                       (Member->isArrow() &&
                        pointerDepth(Member->getBase()) == 1);
  }
  const auto *Site = dyn_cast<CallExpr>(S);
  const auto *New = dyn_cast<CXXConstructExpr>(S);
  if (const FunctionDecl *Callee = Site  ? Site->getDirectCallee()
                                   : New ? New->getConstructor()
                                         : nullptr) {
    if (Callee->isTrivial() || (P.isOwn(Callee) && Callee->hasBody()))
      return !isKernel(Callee);
    // Other code may use the memory that it is given, but keep no address.
    return pointerDepth(S) == 0 &&
           llvm::all_of(S->children(), [](const Stmt *Operand) {
             return pointerDepth(Operand) <=
                    static_cast<int>(
                        cast<Expr>(Operand)->getType()->isPointerType());
           });
  }
  return isOrdinaryStatement(S) ||
         isa<DeclRefExpr, CXXThisExpr, ParenExpr, UnaryOperator,
             ArraySubscriptExpr, ConditionalOperator, UnaryExprOrTypeTraitExpr,
             InitListExpr, ImplicitValueInitExpr, CXXScalarValueInitExpr,
             CXXDefaultArgExpr, CXXDefaultInitExpr, FullExpr, LambdaExpr,
             MaterializeTemporaryExpr, CXXBindTemporaryExpr>(S);
}

/// A library can reach memory without being given a pointer, as by a handle.
static bool makesAddress(const Stmt *S) {
  const auto *Cast = dyn_cast<CastExpr>(S);
  return Cast && Cast->getCastKind() == CK_IntegralToPointer;
}

void addMemoryPaths(const FunctionDecl *Kernel,
                    ArrayRef<const VarDecl *> Listed, Rewrite &R,
                    std::vector<MemoryPath> &All) {
  const Program &P = R.C.P;
  for (const ParmVarDecl *V : Kernel->parameters()) {
    if (!holdsPointer(V->getType()))
      continue;
    MemoryPath &New = All.emplace_back(
        MemoryPath{nameOf(V), {}, !pointsToConst(V->getType()), V});
    New.From.Unknown = !V->getType()->isPointerType() ||
                       holdsPointer(V->getType()->getPointeeType());
    for (const Call &Launch : P.callsTo(Kernel))
      New.From.add(
          R.rely(originsOf(Launch.arguments()[V->getFunctionScopeIndex()], P)));
  }
  bool ConstHolds = true;
  for (const FunctionDecl *F : P.reachableFrom(Kernel)) {
    bool IsOwn = P.isOwn(F);
    if (P.body(F).HasIndirectCall || (IsOwn && P.body(F).HasErrors))
      All.push_back(
          {format("what '{0}' reaches", nameOf(F)), {.Unknown = true}});
    for (const Stmt *S : P.body(F).Nodes) {
      const VarDecl *V = namedVariable(dyn_cast<DeclRefExpr>(S));
      // A global is no allocation, but a pointer of unknown origin may lead to
      // it.
      if (V && V->hasGlobalStorage() && !V->hasAttr<CUDASharedAttr>() &&
          (holdsPointer(V->getType()) || (!V->hasAttr<CUDAConstantAttr>() &&
                                          !V->getType().isConstant(R.C.AST))) &&
          !llvm::is_contained(Listed, V->getCanonicalDecl()))
        All.push_back({nameOf(V),
                       {.Unknown = holdsPointer(V->getType())},
                       !pointsToConst(V->getType())});
      else if (IsOwn ? !keepsOrigins(S, P) : makesAddress(S))
        All.push_back({format("the address on line {0}",
                              R.C.Text.locate(S->getBeginLoc()).Line),
                       {.Unknown = true}});
      ConstHolds &= !IsOwn || !castsConstAway(S);
    }
  }
  for (MemoryPath &Path : All)
    Path.MayWrite |= !ConstHolds;
}

static bool isAssumedDisjoint(StringRef A, StringRef B, StringRef Option) {
  return llvm::any_of(llvm::split(Option, ';'), [&](StringRef Group) {
    return Group.trim() == "*" || (mentions(Group, A) && mentions(Group, B));
  });
}

std::string whyNotRestrict(const MemoryPath &Path, ArrayRef<MemoryPath> All,
                           const FunctionDecl *Kernel, StringRef NoAlias,
                           Rewrite &R) {
  for (const MemoryPath &Other : All) {
    if (&Path == &Other || !(Path.MayWrite || Other.MayWrite) ||
        !Path.From.mayOverlap(Other.From))
      continue;
    if (!isAssumedDisjoint(Path.Name, Other.Name, NoAlias))
      return format("'{0}' and '{1}' may alias; if they never do, set the "
                    "option AssumeNoAlias to '{0},{1}'",
                    Path.Name, Other.Name);
    R.assume(format("'{0}' and '{1}' never alias (AssumeNoAlias)",
                    std::min(Path.Name, Other.Name),
                    std::max(Path.Name, Other.Name)));
  }
  // __restrict__ would let the compiler move accesses past the wait.
  return synchronisationOf(Kernel, R.C.P) >= (Path.MayWrite
                                                  ? Synchronisation::Barriers
                                                  : Synchronisation::Unknown)
             ? format("threads may pass data through '{0}'", Path.Name)
             : "";
}

} // namespace regfix
