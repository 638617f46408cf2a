//===- Restrict.cpp - Proves that a threaded pointer has no alias ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ConstantSymbol.h"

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
  return T->isPointerType() && T->getPointeeType().isConstQualified() &&
         !holdsPointer(T->getPointeeType());
}

static Origins originsOf(const SymbolValue &Value, const ConstantSymbol &Symbol,
                         OriginAnalysis &Analysis, const ASTContext &AST) {
  Origins All;
  for (const Call &Copy : Symbol.Copies) {
    const Expr *Object = copiedObject(Copy);
    auto From = Object ? placeOf(Object, AST) : std::nullopt;
    if (From && (Value.Where.Path.empty()
                     ? Object->getType()->isPointerType()
                     : AST.hasSameUnqualifiedType(Object->getType(),
                                                  Symbol.V->getType()) ||
                           Object->getType()->isArrayType()))
      All.add(Analysis.ofPlace({From->Root, From->Path + Value.Where.Path}));
    else
      All.Unknown = true;
  }
  return All;
}

/// Adds what \p Kernel reaches other than through the values.
static void addOtherPointers(const FunctionDecl *Kernel,
                             ArrayRef<ConstantSymbol> Symbols,
                             OriginAnalysis &Analysis, const Program &P,
                             std::vector<MemoryPath> &All) {
  for (const ParmVarDecl *V : Kernel->parameters()) {
    if (!holdsPointer(V->getType()))
      continue;
    MemoryPath &New = All.emplace_back(
        MemoryPath{nameOf(V), {}, !pointsToConst(V->getType())});
    New.From.Unknown = !V->getType()->isPointerType() ||
                       holdsPointer(V->getType()->getPointeeType());
    for (const Call &Launch : P.callsTo(Kernel))
      New.From.add(
          Analysis.ofValue(Launch.arguments()[V->getFunctionScopeIndex()]));
  }
  for (const FunctionDecl *F : P.reachableFrom(Kernel)) {
    bool IsOwn = P.source().isProjectCode(F->getLocation());
    if (P.body(F).HasIndirectCall || (IsOwn && P.body(F).Broken))
      All.push_back(
          {format("what '{0}' reaches", nameOf(F)), {.Unknown = true}});
    for (const Stmt *S : P.body(F).Nodes) {
      const VarDecl *V =
          isa<DeclRefExpr>(S) ? namedVariable(cast<Expr>(S)) : nullptr;
      const auto *Cast = dyn_cast<CastExpr>(S);
      if (V && V->hasGlobalStorage() && !V->hasAttr<CUDASharedAttr>() &&
          holdsPointer(V->getType()) &&
          llvm::none_of(Symbols, [&](auto &Symbol) {
            return Symbol.V == V->getCanonicalDecl();
          }))
        All.push_back(
            {nameOf(V), {.Unknown = true}, !pointsToConst(V->getType())});
      else if (IsOwn && Cast && Cast->getCastKind() == CK_IntegralToPointer)
        All.push_back({"a pointer made from a number", {.Unknown = true}});
      // Const that is cast away promises nothing.
      else if (IsOwn && isa<ExplicitCastExpr>(S) &&
               Cast->getType()->isPointerType() &&
               !pointsToConst(Cast->getType()) &&
               pointsToConst(
                   cast<ExplicitCastExpr>(S)->getSubExprAsWritten()->getType()))
        for (MemoryPath &Other : All)
          Other.MayWrite = true;
    }
  }
}

/// Threads that wait for each other pass data through memory, and __restrict__
/// would let the compiler move those accesses past the wait.
static bool synchronises(const FunctionDecl *Kernel, const Program &P) {
  return llvm::any_of(P.reachableFrom(Kernel), [](const FunctionDecl *F) {
    std::string Name = nameOf(F);
    return llvm::any_of(std::array{"sync", "fence", "membar", "barrier"},
                        [&](StringRef Part) {
                          return StringRef(Name).contains(Part);
                        }) &&
           !StringRef(Name).contains("shfl");
  });
}

static bool isVouchedFor(StringRef A, StringRef B, StringRef Option) {
  return llvm::any_of(llvm::split(Option, ';'), [&](StringRef Group) {
    return Group.trim() == "*" || (mentions(Group, A) && mentions(Group, B));
  });
}

std::string proveRestrict(llvm::MutableArrayRef<ConstantSymbol> Symbols,
                          StringRef NoAlias, Rewrite &R) {
  const Program &P = R.C.P;
  OriginAnalysis Analysis(P);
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
        All.push_back({Value.Name, originsOf(Value, Symbol, Analysis, R.C.AST),
                       !pointsToConst(Value.Type), &Value});
        if (holdsPointer(Value.Type->getPointeeType()))
          All.push_back(
              {"the pointers behind " + Value.Name, {.Unknown = true}});
      }
    }
    addOtherPointers(Kernel, Symbols, Analysis, P, All);
    for (const MemoryPath &A : All) {
      if (A.Is && A.MayWrite && synchronises(Kernel, P))
        Doubts.try_emplace(
            A.Is, format("threads may pass data through '{0}'", A.Name));
      for (const MemoryPath &B : All)
        if (A.Is && &A != &B && (A.MayWrite || B.MayWrite) &&
            A.From.mayOverlap(B.From) && !isVouchedFor(A.Name, B.Name, NoAlias))
          Doubts.try_emplace(
              A.Is,
              format("'{0}' and '{1}' may alias; if they never do, set the "
                     "option AssumeNoAlias to '{0},{1}'",
                     A.Name, B.Name));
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
  for (const NamedDecl *D : Analysis.Closed)
    R.close(D);
  return First;
}

} // namespace regfix
