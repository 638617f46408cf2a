//===- MemoryPaths.cpp - The pointers through which a kernel works --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MemoryPaths.h"
#include "regfix/Analysis/Effects.h"

namespace regfix {

bool holdsPointer(QualType T) {
  const Type *Element = T->getBaseElementTypeUnsafe();
  const auto *Class = Element->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return Element->isPointerType() || Element->isReferenceType();
  return llvm::any_of(Class->fields(),
                      [](auto *F) { return holdsPointer(F->getType()); }) ||
         llvm::any_of(Class->bases(),
                      [](auto &Base) { return holdsPointer(Base.getType()); });
}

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

/// Whether \p S makes a pointer of what was none.
static bool makesPointerOfData(const Stmt *S, const Program &P) {
  if (const auto *Member = dyn_cast<MemberExpr>(S))
    if (const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl()))
      return Field->getParent()->isUnion() && holdsPointer(Field->getType());
  if (const auto *Asm = dyn_cast<GCCAsmStmt>(S))
    return llvm::any_of(Asm->outputs(), [](const Expr *E) {
      return holdsPointer(E->getType());
    });
  // How many pointers a value leads through, at least: 0, 1 or 2.
  auto Depth = [](const Expr *E) {
    QualType T = E->getType();
    return holdsPointer(T) +
           (T->isPointerType() && holdsPointer(T->getPointeeType()));
  };
  if (const auto *Site = dyn_cast<CallExpr>(S))
    return Site->getDirectCallee() && !P.isOwn(Site->getDirectCallee()) &&
           Depth(Site) != 0 &&
           llvm::none_of(Site->children(), [&](const Stmt *Operand) {
             const auto *Member = dyn_cast<MemberExpr>(Operand);
             return (Member || Operand != Site->getCallee()) &&
                    Depth(Member ? Member->getBase() : cast<Expr>(Operand)) !=
                        0;
           });
  const auto *Cast = dyn_cast<CastExpr>(S);
  if (!Cast ||
      llvm::is_contained({CK_ArrayToPointerDecay, CK_NullToPointer,
                          CK_FunctionToPointerDecay, CK_BuiltinFnToFnPtr},
                         Cast->getCastKind()))
    return false;
  // Through a pointer to plain bytes, code can also write into a pointer.
  return Cast->getCastKind() == CK_BitCast
             ? Depth(Cast) != Depth(Cast->getSubExpr())
             : Depth(Cast) > Depth(Cast->getSubExpr());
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
      else if (IsOwn && makesPointerOfData(S, P))
        All.push_back({"a pointer made from a number", {.Unknown = true}});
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
