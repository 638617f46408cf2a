//===- Effects.cpp - What evaluating code can change ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/Constructs.h"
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

static bool isVolatileRead(const Stmt *S) {
  return isLoad(S) &&
         cast<CastExpr>(S)->getSubExpr()->getType().isVolatileQualified();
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
                    !F->hasAttr<ConstAttr>() &&
                    llvm::any_of(F->parameters(), [](auto *V) {
                      return V->getType()->isPointerType();
                    });
    return isSelfContainedBuiltin(F, P) && !MayWrite ? Location()
                                                     : At(F->getLocation());
  }
  const Body &B = P.body(F);
  if (B.HasErrors || B.HasIndirectCall)
    return At(F->getLocation());
  for (const Stmt *S : B.Nodes) {
    const Expr *Target = modifiedBy(S);
    const VarDecl *V = Target ? enclosingVariable(Target) : nullptr;
    bool IsOwn = V && isAutomatic(V) && ownerOf(V) == F &&
                 !V->getType()->isReferenceType();
    if (isOpaque(S) || (Target && !IsOwn))
      return At(S->getBeginLoc());
  }
  return P.isOwn(F) ? P.firstSkippedIn(F) : Location();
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
    if (modifiedBy(S) || isOpaque(S) || isIndirectCall(S) ||
        (isa<PseudoObjectExpr>(S) &&
         !asBuiltinRead(cast<Expr>(S), P.source())) ||
        (C && P.variation().ofCallee(C)))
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

bool runsOtherCode(const Stmt *S, const Program &P, const FunctionSet &Known) {
  Source &Text = P.source();
  return anyNode(S, [&](const Stmt *Node) {
    const auto *Site = dyn_cast<CallExpr>(Node);
    const auto *New = dyn_cast<CXXConstructExpr>(Node);
    const FunctionDecl *Callee = Site  ? Site->getDirectCallee()
                                 : New ? New->getConstructor()
                                       : nullptr;
    if (P.isOwn(Callee) && !Callee->isTrivial() &&
        !Known.contains(representative(Callee)))
      return true;
    if (!Node->getBeginLoc().isMacroID())
      return false;
    ArrayRef<Source::Word> Use = Text.words(Text.extent(Node->getBeginLoc()));
    return Use.size() > 1 && Use[1].Kind == tok::l_paren &&
           !Text.definitionsOf(Use[0].Text).empty();
  });
}

bool readsMemory(const Expr *E, const Program &P) {
  // A constant may skip an operand that another build or commit evaluates.
  if (asBuiltinRead(E, P.source()) ||
      (E->isEvaluatable(P.context()) && !anyNode(E, hasOptionalOperand)))
    return false;
  if (!isOrdinaryExpression(E) ||
      isa<CallExpr, CXXConstructExpr, CXXThisExpr, CXXDefaultArgExpr,
          CXXDefaultInitExpr, OpaqueValueExpr>(E))
    return true;
  if (isLoad(E)) {
    const VarDecl *V = enclosingVariable(cast<CastExpr>(E)->getSubExpr());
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
  return anyVariable(S, [](const VarDecl *V) {
    return llvm::any_of(V->attrs(), [](const Attr *A) {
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
           P.isOwn(F);
  const Body &B = P.body(F);
  return B.HasErrors || B.HasIndirectCall ||
         llvm::any_of(B.Nodes, mayStopHere) ||
         (P.isOwn(F) && P.firstSkippedIn(F));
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
  return libraryCallee(S, P) == "swap" && cast<CallExpr>(S)->getNumArgs() == 2;
}

/// Whether all that \p E changes are scalars which only their names lead to, as
/// in `top++`.
static bool changesOnlyPrivateScalars(const Expr *E, const Program &P) {
  if (const Expr *Target = modifiedBy(E)) {
    const VarDecl *V = namedVariable(Target);
    if (!V || !isAutomatic(V) || !V->getType()->isScalarType() ||
        V->getType().isVolatileQualified() || !usesOf(V, P).isPrivate() ||
        P.unseenUse(nameOf(V), ownerOf(V)))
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
              return isa<AsmStmt>(S) ||
                     anyVariable(modifiedBy(S), [&](const VarDecl *V) {
                       return refersTo(Other, V);
                     });
            }));
  });
}

/// The toolkit's functions all end in the compiler's built-ins.
static Synchronisation ofBodiless(const FunctionDecl *F, const Program &P) {
  StringRef Name = libraryName(F, P);
  auto StartsWithAny = [&](ArrayRef<StringRef> Prefixes) {
    return llvm::any_of(
        Prefixes, [&](StringRef Prefix) { return Name.starts_with(Prefix); });
  };
  if (isSelfContainedBuiltin(F, P) ||
      StartsWithAny({"__nvvm_shfl", "__nvvm_vote", "__nvvm_match", "__nvvm_ldg",
                     "__nvvm_atom_", "__nvvm_read_ptx_sreg_"}) ||
      llvm::is_contained({"printf", "vprintf", "__builtin_memcpy",
                          "__builtin_memset", "__builtin_assume",
                          "__builtin_trap", "__builtin_unreachable",
                          "__assertfail"},
                         Name))
    return Synchronisation::None;
  return StartsWithAny({"__syncthreads", "__nvvm_bar0", "__nvvm_bar_",
                        "__nvvm_barrier_sync"})
             ? Synchronisation::Barriers
             : Synchronisation::Unknown;
}

static bool isUnderstood(const Stmt *S) {
  if (const auto *Asm = dyn_cast<GCCAsmStmt>(S))
    return !Asm->isVolatile() && Asm->getNumOutputs() != 0 &&
           Asm->getNumClobbers() == 0 &&
           !StringRef(Asm->getAsmString()).contains('[') &&
           !StringRef(Asm->getAsmString()).contains("bar");
  const auto *E = dyn_cast<Expr>(S);
  return E ? (isOrdinaryExpression(E) || isa<CXXBindTemporaryExpr>(E)) &&
                 !E->getType().isVolatileQualified()
           : isOrdinaryStatement(S);
}

/// Whether \p S is a volatile part of a __shared__ variable, which no other
/// block or kernel can see.
static bool isVolatileShared(const Stmt *S) {
  const auto *E = dyn_cast<Expr>(S);
  const VarDecl *V = E && E->getType().isVolatileQualified()
                         ? enclosingVariable(modifiedBy(E) ? modifiedBy(E) : E)
                         : nullptr;
  return V && V->hasAttr<CUDASharedAttr>();
}

Synchronisation synchronisationOf(const FunctionDecl *Kernel,
                                  const Program &P) {
  Synchronisation Most = Synchronisation::None;
  for (const FunctionDecl *F : P.reachableFrom(Kernel)) {
    const Body &B = P.body(F);
    if (F->isTrivial() || !F->hasBody())
      Most = std::max(Most, ofBodiless(F, P));
    else if (B.HasErrors || B.HasIndirectCall ||
             llvm::any_of(B.Nodes,
                          [](const Stmt *S) {
                            return !isUnderstood(S) && !isVolatileShared(S);
                          }) ||
             (P.isOwn(F) && P.firstSkippedIn(F)))
      return Synchronisation::Unknown;
    if (llvm::any_of(B.Nodes, isVolatileShared))
      Most = std::max(Most, Synchronisation::Barriers);
  }
  return Most;
}

} // namespace regfix
