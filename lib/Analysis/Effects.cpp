//===- Effects.cpp - What evaluating code can change ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/Constructs.h"
#include "regfix/Analysis/Uses.h"
#include "clang/AST/Attr.h"

namespace regfix {

const Expr *modifiedBy(const Stmt *S) {
  if (const auto *Op = dyn_cast<BinaryOperator>(S); Op && Op->isAssignmentOp())
    return Op->getLHS();
  if (const auto *Op = dyn_cast<UnaryOperator>(S);
      Op && Op->isIncrementDecrementOp())
    return Op->getSubExpr();
  if (const auto *C = dyn_cast<CXXOperatorCallExpr>(S);
      C && C->getOperator() == OO_Equal && C->getDirectCallee() &&
      C->getDirectCallee()->isTrivial())
    return C->getArg(0);
  if (const auto *C = dyn_cast<CXXMemberCallExpr>(S);
      C && C->getMethodDecl() && C->getMethodDecl()->isTrivial() &&
      C->getMethodDecl()->getOverloadedOperator() == OO_Equal)
    return C->getImplicitObjectArgument();
  return nullptr;
}

const VarDecl *enclosingVariable(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    // A static member is no part of the object that names it.
    if (const auto *Static = dyn_cast<VarDecl>(Member->getMemberDecl()))
      return Static;
    return Member->isArrow() ||
                   Member->getMemberDecl()->getType()->isReferenceType()
               ? nullptr
               : enclosingVariable(Member->getBase());
  }
  if (auto Element = asSubscript(E, nullptr))
    return Element->Base->IgnoreParenImpCasts()->getType()->isPointerType()
               ? nullptr
               : enclosingVariable(Element->Base);
  return namedVariable(E);
}

static bool isVolatileRead(const Stmt *S) {
  const auto *Cast = dyn_cast<CastExpr>(S);
  return Cast && Cast->getCastKind() == CK_LValueToRValue &&
         Cast->getSubExpr()->getType().isVolatileQualified();
}

/// Whether \p S is anything but an assignment, a call or a mere computation.
static bool isOpaque(const Stmt *S) {
  return isVolatileRead(S) ||
         (!isOrdinaryExpression(S) && !isOrdinaryStatement(S));
}

bool isSelfContainedBuiltin(const FunctionDecl *F, const Program &P) {
  StringRef Name = libraryName(F, P);
  if (Name.consume_front("__nvvm_read_ptx_sreg_"))
    return llvm::any_of(
        std::array{"tid", "ntid", "ctaid", "nctaid", "lane", "warpsize",
                   "cluster", "ncluster"},
        [&](StringRef Fixed) { return Name.starts_with(Fixed); });
  // libdevice, which is mathematics.
  if (Name.starts_with("__nv_") && F->isExternC())
    return true;
  return F->isTrivial() || F->hasAttr<ConstAttr>() || F->hasAttr<PureAttr>();
}

static Location ownSideEffect(const FunctionDecl *F, const Program &P) {
  Source &Text = P.source();
  // An implicit declaration may have no place of its own.
  auto At = [&](SourceLocation Loc) {
    Location Place = Text.locate(Loc);
    return Place ? Place : Location{.Line = 1};
  };
  if (F->isTrivial() || !F->hasBody()) {
    bool MayWrite = !F->isTrivial() && !F->hasAttr<PureAttr>() &&
                    llvm::any_of(F->parameters(), [](auto *V) {
                      return V->getType()->isPointerType();
                    });
    return isSelfContainedBuiltin(F, P) && !MayWrite ? Location()
                                                     : At(F->getLocation());
  }
  const Body &B = P.body(F);
  if (B.Broken || B.HasIndirectCall)
    return At(F->getLocation());
  for (const Stmt *S : B.Nodes) {
    const Expr *Target = modifiedBy(S);
    const VarDecl *V = Target ? enclosingVariable(Target) : nullptr;
    bool IsOwn = V && V->hasLocalStorage() && !V->hasAttr<CUDASharedAttr>() &&
                 ownerOf(V) == F && !V->getType()->isReferenceType();
    if (isOpaque(S) || (Target && !IsOwn))
      return At(S->getBeginLoc());
  }
  return Text.isProjectCode(F->getLocation())
             ? P.skipped().firstIn(P.extentOf(F))
             : Location();
}

Location sideEffectOf(const FunctionDecl *F, const Program &P) {
  for (const FunctionDecl *Reached : P.reachableFrom(F))
    if (Location Place = ownSideEffect(Reached, P))
      return Place;
  return {};
}

Location sideEffectOf(const Expr *E, const Program &P) {
  Location Found;
  auto InCallee = [&](const FunctionDecl *Callee, const Stmt *Site) {
    Location Place = sideEffectOf(representative(Callee), P);
    Source &Text = P.source();
    // A line in a library means nothing to the reader.
    bool IsForeign =
        Place &&
        !Text.isProjectCode(Text.sourceLocation(Place.File, Place.Offset));
    return IsForeign && Site->getBeginLoc().isValid()
               ? Text.locate(Site->getBeginLoc())
               : Place;
  };
  anyNode(E, [&](const Stmt *S) {
    const auto *C = dyn_cast<CallExpr>(S);
    const auto *Method =
        C ? dyn_cast_or_null<CXXMethodDecl>(C->getDirectCallee()) : nullptr;
    if (modifiedBy(S) || isOpaque(S) || (C && !C->getDirectCallee()) ||
        (Method && Method->isVirtual()))
      Found = P.source().locate(S->getBeginLoc().isValid() ? S->getBeginLoc()
                                                           : E->getExprLoc());
    else if (C)
      Found = InCallee(C->getDirectCallee(), S);
    else if (const auto *New = dyn_cast<CXXConstructExpr>(S))
      Found = InCallee(New->getConstructor(), S);
    return static_cast<bool>(Found);
  });
  return Found || !E
             ? Found
             : P.skipped().firstIn(P.source().extent(E->getSourceRange()));
}

bool readsMemory(const Expr *E, const Program &P) {
  if (isa<PseudoObjectExpr>(E) || E->isEvaluatable(P.context()))
    return false;
  if (!isOrdinaryExpression(E) ||
      isa<CallExpr, CXXConstructExpr, CXXThisExpr, CXXDefaultArgExpr,
          CXXDefaultInitExpr, OpaqueValueExpr>(E))
    return true;
  if (const auto *Cast = dyn_cast<CastExpr>(E);
      Cast && Cast->getCastKind() == CK_LValueToRValue) {
    const VarDecl *V = enclosingVariable(Cast->getSubExpr());
    if (!V || !V->hasLocalStorage() || V->getType()->isReferenceType() ||
        !(usesOf(V, P).isPrivate() || usesOf(V, P).isConstant()))
      return true;
  }
  return llvm::any_of(E->children(), [&](const Stmt *Child) {
    const auto *Part = dyn_cast_or_null<Expr>(Child);
    return Part && readsMemory(Part, P);
  });
}

bool readsDeviceVariable(const Stmt *S) {
  return anyNode(S, [](const Stmt *Node) {
    const auto *Ref = dyn_cast<DeclRefExpr>(Node);
    return Ref && isa<VarDecl>(Ref->getDecl()) &&
           llvm::any_of(Ref->getDecl()->attrs(), [](const Attr *A) {
             return isa<CUDAConstantAttr, CUDADeviceAttr, CUDASharedAttr>(A) &&
                    !A->isImplicit();
           });
  });
}

/// Whether \p S itself, apart from what it calls, may end the thread.
static bool mayStopHere(const Stmt *S) {
  if (const auto *Asm = dyn_cast<GCCAsmStmt>(S))
    return llvm::any_of(
        ArrayRef<StringRef>{"trap", "exit", "ret", "brkpt", "call"},
        [&](StringRef Instruction) {
          return mentions(Asm->getAsmString(), Instruction);
        });
  return !isOrdinaryExpression(S) && !isOrdinaryStatement(S) &&
         !isa<CXXBindTemporaryExpr, AtomicExpr, StmtExpr>(S);
}

static bool mayStopThread(const FunctionDecl *F, const Program &P) {
  if (F->isNoReturn() ||
      llvm::is_contained(
          {"__trap", "__assert_fail", "__assertfail", "__brkpt", "__nvvm_exit"},
          nameOf(F)))
    return true;
  // Another file's function may do anything.
  if (!F->hasBody())
    return !F->isTrivial() && !F->isDefaulted() && !F->getBuiltinID() &&
           P.source().isProjectCode(F->getLocation());
  const Body &B = P.body(F);
  return B.Broken || B.HasIndirectCall || llvm::any_of(B.Nodes, mayStopHere) ||
         (P.source().isProjectCode(F->getLocation()) &&
          P.skipped().firstIn(P.extentOf(F)));
}

bool mayStopThread(const Stmt *S, const Program &P) {
  auto Stops = [&](const FunctionDecl *Callee) {
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
    return !Callee || (Method && Method->isVirtual()) ||
           llvm::any_of(P.reachableFrom(representative(Callee)),
                        [&](auto *F) { return mayStopThread(F, P); });
  };
  return anyNode(S, [&](const Stmt *Node) {
    // An aggregate has no constructor, but may have a destructor.
    const auto *Value = dyn_cast<Expr>(Node);
    const auto *Class =
        Value && Value->isPRValue()
            ? Value->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl()
            : nullptr;
    const auto *End =
        Class && Class->hasDefinition() ? Class->getDestructor() : nullptr;
    if (End && Stops(End))
      return true;
    if (const auto *Site = dyn_cast<CallExpr>(Node))
      return Stops(Site->getDirectCallee());
    if (const auto *New = dyn_cast<CXXConstructExpr>(Node))
      return Stops(New->getConstructor());
    return mayStopHere(Node);
  });
}

bool isLibrarySwap(const Stmt *S, const Program &P) {
  const auto *Swap = dyn_cast_or_null<CallExpr>(S);
  return Swap && Swap->getNumArgs() == 2 &&
         libraryName(Swap->getDirectCallee(), P) == "swap";
}

/// Whether all that \p E changes are scalars which only their names lead to, as
/// in `top++`.
static bool changesOnlyPrivateScalars(const Expr *E, const Program &P) {
  if (const Expr *Target = modifiedBy(E)) {
    const VarDecl *V = namedVariable(Target);
    if (!V || !V->hasLocalStorage() || V->hasAttr<CUDASharedAttr>() ||
        !V->getType()->isScalarType() || V->getType().isVolatileQualified() ||
        !usesOf(V, P).isPrivate() || P.unseenUse(nameOf(V), ownerOf(V)))
      return false;
  } else if (isPure(E, P)) {
    return true;
  } else if (isOpaque(E) ||
             !isa<ParenExpr, ImplicitCastExpr, UnaryOperator, BinaryOperator>(
                 E) ||
             P.skipped().firstIn(P.source().extent(E->getSourceRange()))) {
    return false;
  }
  return llvm::all_of(E->children(), [&](const Stmt *Operand) {
    return changesOnlyPrivateScalars(cast<Expr>(Operand), P);
  });
}

bool canReorder(ArrayRef<const Expr *> Operands, const Program &P) {
  auto IsImpure = [&](const Expr *E) { return !isPure(E, P); };
  const auto *Impure = llvm::find_if(Operands, IsImpure);
  if (Impure == Operands.end())
    return true;
  bool SparesMemory = changesOnlyPrivateScalars(*Impure, P);
  // What the others read, only an assignment by name could change.
  return llvm::all_of(Operands, [&](const Expr *const &Other) {
    return &Other == Impure ||
           (!IsImpure(Other) && (SparesMemory || !readsMemory(Other, P)) &&
            !anyNode(*Impure, [&](const Stmt *S) {
              const Expr *Target = modifiedBy(S);
              return isa<AsmStmt>(S) ||
                     (Target && anyNode(Target, [&](const Stmt *Part) {
                        return isa<DeclRefExpr>(Part) &&
                               refersTo(Other, namedVariable(cast<Expr>(Part)));
                      }));
            }));
  });
}

} // namespace regfix
