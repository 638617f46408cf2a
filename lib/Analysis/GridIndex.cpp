//===- GridIndex.cpp - Kernels that ignore their blocks -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An index is `blockIdx.x * blockDim.x + threadIdx.x`, and a count of threads
// `gridDim.x * blockDim.x`. Both are taken to be below 2^31, which the caller
// has to test.

#include "regfix/Analysis/GridIndex.h"
#include "regfix/Analysis/Definitions.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/Launches.h"
#include "regfix/Analysis/LinearForm.h"
#include "regfix/Dialect/Cuda.h"

using namespace clang;

namespace regfix {

static bool holdsIndex(const Expr *E, const Program &P) {
  return E->getType()->isIntegerType() &&
         bytesOf(E->getType(), P.context()) >= 4 &&
         !E->getType().isVolatileQualified();
}

static const Expr *withoutCasts(const Expr *E, const Program &P) {
  const auto *Cast = dyn_cast<CastExpr>(E = E->IgnoreParens());
  return Cast && holdsIndex(Cast, P) && holdsIndex(Cast->getSubExpr(), P)
             ? withoutCasts(Cast->getSubExpr(), P)
             : E;
}

const Expr *indexValueOf(const Expr *E, const Program &P) {
  const auto *Ref = dyn_cast<DeclRefExpr>(E = withoutCasts(E, P));
  const VarDecl *V = Ref && holdsIndex(Ref, P) ? namedVariable(Ref) : nullptr;
  if (!V || isa<ParmVarDecl>(V) || V->getType()->isReferenceType() ||
      Ref->refersToEnclosingVariableOrCapture() || P.variation().ofType(V))
    return E;
  // Those of a local that is no parameter assume nothing.
  auto Values = definitionsOf(V, P).estimate().ifNeverAssigned();
  return Values.size() == 1 && !refersTo(Values[0].E, V)
             ? indexValueOf(Values[0].E, P)
             : E;
}

namespace {

class AxisFinder {
public:
  explicit AxisFinder(const Program &P) : P(P) {}

  /// Whether \p F reads the built-in variables only as indices and counts.
  bool readsOnlyIndices(const FunctionDecl *F);
  /// Notes the bounds that \p Statements test before they do anything.
  void findIdleThreads(ArrayRef<const Stmt *> Statements);

  std::array<GridAxis, 3> Axes;
  std::array<bool, 3> UsesCount = {};

private:
  using Operands = std::vector<const Expr *>;
  bool reads(const Expr *E, BuiltinVariable Which, unsigned Axis) const {
    return asBuiltinRead(indexValueOf(E, P), P.source()) ==
           BuiltinRead{Which, Axis};
  }
  Operands factorsOf(const Expr *E, BuiltinVariable Other, unsigned Axis) const;
  Operands partsOfIndex(const Expr *Sum, unsigned Axis, Operands &Rest) const;
  void addBound(const Expr *Test, bool IsIdleIf);
  bool isHarmless(const Expr *E) const {
    return !E || (isPure(E, P) && !readsMemory(E, P));
  }

  const Program &P;
};

} // namespace

/// Both, if \p E is the product of blockDim and \p Other; else none.
AxisFinder::Operands AxisFinder::factorsOf(const Expr *E, BuiltinVariable Other,
                                           unsigned Axis) const {
  const auto *Product = dyn_cast<BinaryOperator>(withoutCasts(E, P));
  if (!Product || Product->getOpcode() != BO_Mul)
    return {};
  const Expr *A = Product->getLHS(), *B = Product->getRHS();
  if (!reads(A, BuiltinVariable::BlockDim, Axis))
    std::swap(A, B);
  return reads(A, BuiltinVariable::BlockDim, Axis) && reads(B, Other, Axis)
             ? Operands{A, B}
             : Operands();
}

/// The three built-in values of an index that is part of \p Sum, or none.
/// \p Rest gets its other terms.
AxisFinder::Operands AxisFinder::partsOfIndex(const Expr *Sum, unsigned Axis,
                                              Operands &Rest) const {
  Operands Parts;
  const Expr *Thread = nullptr;
  // In one type, the order of additions does not matter.
  for (Operands Open = {Sum}; !Open.empty();) {
    const Expr *Term = Open.back();
    Open.pop_back();
    const auto *Addition = dyn_cast<BinaryOperator>(Term->IgnoreParens());
    if (Addition && Addition->getOpcode() == BO_Add &&
        P.context().hasSameUnqualifiedType(Term->getType(), Sum->getType()))
      llvm::append_values(Open, Addition->getLHS(), Addition->getRHS());
    else if (!Thread && reads(Term, BuiltinVariable::ThreadIdx, Axis))
      Thread = Term;
    else if (!Parts.empty() ||
             (Parts = factorsOf(Term, BuiltinVariable::BlockIdx, Axis)).empty())
      Rest.push_back(Term);
  }
  if (!Thread || Parts.empty() ||
      !(holdsIndex(Sum, P) || Sum->getType()->isPointerType()))
    return {};
  Parts.push_back(Thread);
  return Parts;
}

bool AxisFinder::readsOnlyIndices(const FunctionDecl *F) {
  const Body &B = P.body(F);
  std::set<const Stmt *> Understood;
  auto Note = [&](const Operands &Parts, bool &Found) {
    for (const Expr *Part : Parts)
      Understood.insert(withoutCasts(Part, P));
    Found |= !Parts.empty();
  };
  for (const Stmt *S : B.Nodes) {
    const auto *Op = dyn_cast<BinaryOperator>(S);
    for (unsigned Axis = 0; Op && Axis < Axes.size(); ++Axis) {
      // A part of a sum would lend its thread to a second block's offset.
      const auto *Outer = dyn_cast_or_null<BinaryOperator>(B.user(Op));
      if (Operands Rest;
          !Outer || Outer->getOpcode() != BO_Add ||
          !P.context().hasSameUnqualifiedType(Outer->getType(), Op->getType()))
        Note(partsOfIndex(Op, Axis, Rest), Axes[Axis].UsesIndex);
      Note(factorsOf(Op, BuiltinVariable::GridDim, Axis), UsesCount[Axis]);
    }
  }
  // A local that only holds a built-in value is judged by its own uses.
  for (const Stmt *S : B.Nodes)
    if (const auto *Ref = dyn_cast<DeclRefExpr>(S);
        Ref && indexValueOf(Ref, P) != Ref)
      Understood.insert(withoutCasts(namedVariable(Ref)->getInit(), P));
  return llvm::all_of(B.Nodes,
                      [&](const Stmt *S) {
                        const auto *E = dyn_cast<Expr>(S);
                        bool IsRead =
                            isa<PseudoObjectExpr>(S) ||
                            (isa<DeclRefExpr>(S) &&
                             isa<PseudoObjectExpr>(indexValueOf(E, P)));
                        return !IsRead || Understood.contains(S);
                      }) &&
         llvm::none_of(B.Nodes, [&](const Stmt *S) {
           const auto *Closure = dyn_cast<LambdaExpr>(S);
           return Closure &&
                  anyNode(Closure->getBody(), [&](const Stmt *Inner) {
                    const VarDecl *V = isa<DeclRefExpr>(Inner)
                                           ? namedVariable(cast<Expr>(Inner))
                                           : nullptr;
                    return V && ownerOf(V) == F && V->getInit() &&
                           isa<PseudoObjectExpr>(indexValueOf(V->getInit(), P));
                  });
         });
}

/// \p Test is a condition under which a thread does nothing, or one without
/// which it does nothing.
void AxisFinder::addBound(const Expr *Test, bool IsIdleIf) {
  const auto *Op = dyn_cast<BinaryOperator>(Test->IgnoreParens());
  if (Op && Op->getOpcode() == (IsIdleIf ? BO_LOr : BO_LAnd)) {
    addBound(Op->getLHS(), IsIdleIf);
    addBound(Op->getRHS(), IsIdleIf);
  }
  if (!Op || !Op->isRelationalOp() || !holdsIndex(Op->getLHS(), P))
    return;
  BinaryOperatorKind Idle =
      IsIdleIf ? Op->getOpcode()
               : BinaryOperator::negateComparisonOp(Op->getOpcode());
  const Expr *Index = Op->getLHS(), *Bound = Op->getRHS();
  if (Idle == BO_LT || Idle == BO_LE)
    std::swap(Index, Bound);
  for (auto [Axis, Own] : llvm::enumerate(Axes))
    if (Operands Rest;
        !Own.IdleFrom &&
        !partsOfIndex(indexValueOf(Index, P), Axis, Rest).empty() &&
        Rest.empty()) {
      Own.IdleFrom = Bound;
      Own.Excess = Idle == BO_LT || Idle == BO_GT;
    }
}

static std::vector<const Stmt *> statementsOf(const Stmt *S) {
  const auto *Block = dyn_cast<CompoundStmt>(S);
  return Block
             ? std::vector<const Stmt *>(Block->body_begin(), Block->body_end())
             : std::vector{S};
}

void AxisFinder::findIdleThreads(ArrayRef<const Stmt *> Statements) {
  for (const Stmt *S : Statements) {
    if (const auto *Declared = dyn_cast<DeclStmt>(S);
        Declared && llvm::all_of(Declared->decls(), [&](const Decl *D) {
          const auto *V = dyn_cast<VarDecl>(D);
          return V && V->getType()->isScalarType() && isHarmless(V->getInit());
        }))
      continue;
    const auto *If = dyn_cast<IfStmt>(S);
    if (!If || If->getElse() || If->getInit() || If->getConditionVariable() ||
        !isHarmless(If->getCond()))
      return;
    std::vector<const Stmt *> Then = statementsOf(If->getThen());
    const auto *Return =
        Then.size() == 1 ? dyn_cast<ReturnStmt>(Then[0]) : nullptr;
    if (Return && !Return->getRetValue()) {
      addBound(If->getCond(), /*IsIdleIf=*/true);
      continue;
    }
    if (S == Statements.back()) {
      addBound(If->getCond(), /*IsIdleIf=*/false);
      findIdleThreads(Then);
    }
    return;
  }
}

/// Whether the bodiless \p F does the same whichever threads share a block or a
/// warp.
static bool ignoresNeighbours(const FunctionDecl *F, const Program &P) {
  StringRef Name = libraryName(F, P);
  if (P.isOwn(F))
    return false;
  if (Name.starts_with("__nvvm_"))
    return Name.starts_with("__nvvm_ldg") ||
           Name == "__nvvm_read_ptx_sreg_warpsize" ||
           (Name.starts_with("__nvvm_atom_") && !Name.contains("_cta_")) ||
           (isSelfContainedBuiltin(F, P) && !Name.contains("sreg") &&
            !Name.contains("cluster"));
  return isSelfContainedBuiltin(F, P) || Name.starts_with("__builtin_") ||
         llvm::is_contained({"printf", "vprintf", "__assertfail"}, Name);
}

/// The toolkit writes the arithmetic of narrow types in assembly.
static bool isNarrowArithmetic(const FunctionDecl *F, const Program &P) {
  StringRef File = P.context().getSourceManager().getFilename(F->getLocation());
  return !P.isOwn(F) && !StringRef(nameOf(F)).contains("shfl") &&
         (File.ends_with("/cuda_fp16.hpp") || File.ends_with("/cuda_bf16.hpp"));
}

/// Whether another build runs other code for \p S.
static bool variesWithBuild(const Stmt *S, const Program &P) {
  if (const auto *Site = dyn_cast<CallExpr>(S))
    return P.variation().ofCallee(Site);
  const auto *Made = dyn_cast<Expr>(S);
  return isa<CXXConstructExpr, InitListExpr>(S) &&
         P.isOwn(Made->getType()
                     ->getBaseElementTypeUnsafe()
                     ->getAsCXXRecordDecl()) &&
         (P.variation().ofClass(Made->getType()) || P.variation().ofType(Made));
}

/// Whether all that \p F does, in any build, is in its AST and shows how it
/// uses the built-in variables.
static bool showsAllReads(const FunctionDecl *F, const Program &P) {
  const Body &B = P.body(F);
  auto IsRead = [&](const Location &Place) {
    return anyNode(F->getBody(), [&](const Stmt *S) {
      return isa<PseudoObjectExpr>(S) &&
             P.source().spelling(S->getBeginLoc()) == Place;
    });
  };
  // As in an assertion that this build leaves out.
  if (P.isOwn(F) &&
      (llvm::any_of(B.Nodes,
                    [&](const Stmt *S) { return variesWithBuild(S, P); }) ||
       llvm::any_of(std::array{"threadIdx", "blockIdx", "blockDim", "gridDim"},
                    [&](StringRef Name) {
                      return P.unseenUse(Name, F, IsRead).has_value();
                    })))
    return false;
  return (llvm::none_of(B.Nodes, llvm::IsaPred<AsmStmt>) ||
          isNarrowArithmetic(F, P)) &&
         llvm::none_of(B.Calls, [&](const Call &C) {
           return builtinReadBy(C.Callee, P.source()) &&
                  !StringRef(nameOf(C.Callee)).starts_with("__fetch_builtin_");
         });
}

std::optional<std::array<GridAxis, 3>> gridAxesOf(const FunctionDecl *Kernel,
                                                  const Program &P) {
  if (synchronisationOf(Kernel, P) != Synchronisation::None ||
      !sharedVariables(Kernel, P).empty() || needsResidentGrid(Kernel, P))
    return std::nullopt;
  AxisFinder Finder(P);
  // The functions behind the built-in variables are judged by their callers.
  FunctionSet Reached;
  Reached.insert(Kernel);
  for (size_t I = 0; I < Reached.size(); ++I) {
    const FunctionDecl *F = Reached[I];
    if (builtinReadBy(F, P.source()) || F->isTrivial())
      continue;
    if (F->hasBody() ? !showsAllReads(F, P) || !Finder.readsOnlyIndices(F)
                     : !ignoresNeighbours(F, P))
      return std::nullopt;
    for (const Call &C : P.body(F).Calls)
      Reached.insert(C.Callee);
    Reached.insert_range(P.body(F).ImplicitCallees);
  }
  if (!P.body(Kernel).HasLabel)
    Finder.findIdleThreads(statementsOf(Kernel->getBody()));
  for (auto [Axis, UsesCount] : llvm::zip(Finder.Axes, Finder.UsesCount)) {
    Axis.UsesIndex |= UsesCount;
    if (UsesCount)
      Axis.IdleFrom = nullptr;
  }
  return Finder.Axes;
}

} // namespace regfix
