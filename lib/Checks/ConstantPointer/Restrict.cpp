//===- Restrict.cpp - Proves that a threaded pointer has no alias ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ConstantSymbol.h"
#include "regfix/Analysis/Synchronisation.h"

namespace regfix {
namespace {

/// A pointer through which a kernel reaches memory.
struct MemoryPath {
  std::string Name;
  Origins From;
  bool MayWrite = true;
  const SymbolValue *Is = nullptr;
};

} // namespace

static bool holdsPointer(QualType T) {
  const Type *Element = T->getBaseElementTypeUnsafe();
  const auto *Class = Element->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return Element->isPointerType() || Element->isReferenceType();
  return llvm::any_of(Class->fields(),
                      [](auto *F) { return holdsPointer(F->getType()); }) ||
         llvm::any_of(Class->bases(),
                      [](auto &Base) { return holdsPointer(Base.getType()); });
}

static bool pointsToConst(QualType T) {
  const auto *Class = T->getPointeeCXXRecordDecl();
  return T->isPointerType() && T->getPointeeType().isConstQualified() &&
         !(Class && Class->hasDefinition() && Class->hasMutableFields()) &&
         !holdsPointer(T->getPointeeType());
}

static Origins originsOf(const SymbolValue &Value, const ConstantSymbol &Symbol,
                         Rewrite &R) {
  const ASTContext &AST = R.C.AST;
  Origins All;
  for (const Call &Copy : Symbol.Copies) {
    const Expr *Object = copiedObject(Copy);
    auto From = Object ? placeOf(Object, R.C.P) : std::nullopt;
    if (From && (Value.Where.Path.empty()
                     ? Object->getType()->isPointerType()
                     : AST.hasSameUnqualifiedType(Object->getType(),
                                                  Symbol.V->getType()) ||
                           Object->getType()->isArrayType()))
      All.add(R.rely(
          originsOf(Place{From->Root, From->Path + Value.Where.Path}, R.C.P)));
    else
      All.Unknown = true;
  }
  return All;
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
static bool forgesPointer(const Stmt *S) {
  if (const auto *Member = dyn_cast<MemberExpr>(S))
    if (const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl()))
      return Field->getParent()->isUnion() && holdsPointer(Field->getType());
  if (const auto *Asm = dyn_cast<GCCAsmStmt>(S))
    return llvm::any_of(Asm->outputs(), [](const Expr *E) {
      return holdsPointer(E->getType());
    });
  const auto *Cast = dyn_cast<CastExpr>(S);
  if (!Cast)
    return false;
  if (Cast->getCastKind() == CK_BitCast)
    return Cast->getType()->isPointerType() &&
           Cast->getSubExpr()->getType()->isPointerType() &&
           holdsPointer(Cast->getType()->getPointeeType()) !=
               holdsPointer(Cast->getSubExpr()->getType()->getPointeeType());
  return llvm::is_contained(
             {CK_IntegralToPointer, CK_LValueBitCast, CK_LValueToRValueBitCast},
             Cast->getCastKind()) &&
         holdsPointer(Cast->getType());
}

/// Adds what \p Kernel reaches other than through the symbols' values.
static void addOtherPaths(const FunctionDecl *Kernel,
                          ArrayRef<ConstantSymbol> Symbols, Rewrite &R,
                          std::vector<MemoryPath> &All) {
  const Program &P = R.C.P;
  for (const ParmVarDecl *V : Kernel->parameters()) {
    if (!holdsPointer(V->getType()))
      continue;
    MemoryPath &New = All.emplace_back(
        MemoryPath{nameOf(V), {}, !pointsToConst(V->getType())});
    New.From.Unknown = !V->getType()->isPointerType() ||
                       holdsPointer(V->getType()->getPointeeType());
    for (const Call &Launch : P.callsTo(Kernel))
      New.From.add(
          R.rely(originsOf(Launch.arguments()[V->getFunctionScopeIndex()], P)));
  }
  bool ConstHolds = true;
  for (const FunctionDecl *F : P.reachableFrom(Kernel)) {
    bool IsOwn = P.source().isProjectCode(F->getLocation());
    if (P.body(F).HasIndirectCall || (IsOwn && P.body(F).Broken))
      All.push_back(
          {format("what '{0}' reaches", nameOf(F)), {.Unknown = true}});
    for (const Stmt *S : P.body(F).Nodes) {
      const VarDecl *V =
          isa<DeclRefExpr>(S) ? namedVariable(cast<Expr>(S)) : nullptr;
      // A global is no allocation, but a pointer of unknown origin may lead to
      // it.
      if (V && V->hasGlobalStorage() && !V->hasAttr<CUDASharedAttr>() &&
          (holdsPointer(V->getType()) || (V->hasAttr<CUDADeviceAttr>() &&
                                          !V->getType().isConstant(R.C.AST))) &&
          llvm::none_of(Symbols, [&](auto &Symbol) {
            return Symbol.V == V->getCanonicalDecl();
          }))
        All.push_back({nameOf(V),
                       {.Unknown = holdsPointer(V->getType())},
                       !pointsToConst(V->getType())});
      else if (IsOwn && forgesPointer(S))
        All.push_back({"a pointer made from a number", {.Unknown = true}});
      ConstHolds &= !IsOwn || !castsConstAway(S);
    }
  }
  for (MemoryPath &Path : All)
    Path.MayWrite |= !ConstHolds;
}

static bool isVouchedFor(StringRef A, StringRef B, StringRef Option) {
  return llvm::any_of(llvm::split(Option, ';'), [&](StringRef Group) {
    return Group.trim() == "*" || (mentions(Group, A) && mentions(Group, B));
  });
}

std::string proveRestrict(llvm::MutableArrayRef<ConstantSymbol> Symbols,
                          StringRef NoAlias, Rewrite &R) {
  const Program &P = R.C.P;

  std::map<const SymbolValue *, std::string> Doubts;
  FunctionSet Kernels;
  for (const ConstantSymbol &Symbol : Symbols)
    for (const SymbolValue &Value : Symbol.Values)
      Kernels.insert_range(llvm::make_filter_range(Value.Functions, isKernel));

  for (const FunctionDecl *Kernel : Kernels) {
    std::vector<MemoryPath> All;
    for (const ConstantSymbol &Symbol : Symbols) {
      for (const SymbolValue &Value : Symbol.Values) {
        if (!Value.Type->isPointerType() || !Value.Functions.contains(Kernel))
          continue;
        All.push_back({Value.Name, originsOf(Value, Symbol, R),
                       !pointsToConst(Value.Type), &Value});
        if (holdsPointer(Value.Type->getPointeeType()))
          All.push_back(
              {"the pointers behind " + Value.Name, {.Unknown = true}});
      }
    }
    addOtherPaths(Kernel, Symbols, R, All);
    Synchronisation Meeting = synchronisationOf(Kernel, P);
    for (const MemoryPath &A : All) {
      for (const MemoryPath &B : All) {
        if (!A.Is || &A == &B || !(A.MayWrite || B.MayWrite) ||
            !A.From.mayOverlap(B.From))
          continue;
        if (isVouchedFor(A.Name, B.Name, NoAlias))
          R.assume(format("'{0}' and '{1}' never alias (AssumeNoAlias)",
                          std::min(A.Name, B.Name), std::max(A.Name, B.Name)));
        else
          Doubts.try_emplace(
              A.Is,
              format("'{0}' and '{1}' may alias; if they never do, set the "
                     "option AssumeNoAlias to '{0},{1}'",
                     A.Name, B.Name));
      }
      // __restrict__ would let the compiler move accesses past the wait.
      if (A.Is && Meeting >= (A.MayWrite ? Synchronisation::Barriers
                                         : Synchronisation::Unknown))
        Doubts.try_emplace(
            A.Is, format("threads may pass data through '{0}'", A.Name));
    }
  }

  std::string First;
  for (ConstantSymbol &Symbol : Symbols) {
    for (SymbolValue &Value : Symbol.Values) {
      Value.Restrict = Value.Type->isPointerType() && !Doubts.contains(&Value);
      if (First.empty() && Doubts.contains(&Value))
        First = Doubts[&Value];
    }
  }

  return First;
}

} // namespace regfix
