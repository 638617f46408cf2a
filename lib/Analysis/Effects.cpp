//===- Effects.cpp - What evaluating code can change ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Effects.h"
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
  return nullptr;
}

const VarDecl *enclosingVariable(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return Member->isArrow() ||
                   Member->getMemberDecl()->getType()->isReferenceType()
               ? nullptr
               : enclosingVariable(Member->getBase());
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

static bool isOpaque(const Stmt *S) {
  return isVolatileRead(S) ||
         isa<AsmStmt, CXXNewExpr, CXXDeleteExpr, CXXThrowExpr, AtomicExpr,
             StmtExpr, RecoveryExpr, CXXBindTemporaryExpr>(S);
}

static bool isPureWithoutBody(const FunctionDecl *F) {
  StringRef Name = F->getIdentifier() ? F->getName() : "";
  if (Name.starts_with("__nvvm_read_ptx_sreg_"))
    return !Name.contains("clock") && !Name.contains("timer");
  if (Name.starts_with("__nv_"))
    return llvm::none_of(F->parameters(), [](const ParmVarDecl *Parameter) {
      return Parameter->getType()->isPointerType();
    });
  return F->isTrivial() || F->hasAttr<ConstAttr>() || F->hasAttr<PureAttr>();
}

bool isPure(const FunctionDecl *F, const Program &P) {
  return llvm::all_of(P.reachableFrom(F), [&](const FunctionDecl *Reached) {
    if (Reached->isTrivial() || !Reached->hasBody())
      return isPureWithoutBody(Reached);
    const Body &B = P.body(Reached);
    return !B.Broken && !B.HasIndirectCall &&
           llvm::none_of(B.Nodes, [&](const Stmt *S) {
             const Expr *Target = modifiedBy(S);
             const VarDecl *V = Target ? enclosingVariable(Target) : nullptr;
             bool IsOwn = V && V->hasLocalStorage() && ownerOf(V) == Reached &&
                          !V->getType()->isReferenceType();
             return isOpaque(S) || (Target && !IsOwn);
           });
  });
}

bool isPure(const Expr *E, const Program &P) {
  return !anyNode(E, [&](const Stmt *S) {
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S))
      return !isPure(Default->getExpr(), P);
    if (const auto *New = dyn_cast<CXXConstructExpr>(S))
      return !isPure(representative(New->getConstructor()), P);
    if (const auto *C = dyn_cast<CallExpr>(S); C && !modifiedBy(S)) {
      const FunctionDecl *Callee = C->getDirectCallee();
      return !Callee || Callee->isVirtualAsWritten() ||
             !isPure(representative(Callee), P);
    }
    return modifiedBy(S) || isOpaque(S);
  });
}

bool readsMemory(const Expr *E, const Program &P) {
  if (isa<PseudoObjectExpr>(E) || E->isEvaluatable(P.context()))
    return false;
  if (isa<CallExpr, CXXConstructExpr, CXXThisExpr, CXXDefaultArgExpr>(E))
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
             return isa<CUDAConstantAttr, CUDADeviceAttr>(A) &&
                    !A->isImplicit();
           });
  });
}

static bool isStoppingAsm(const Stmt *S) {
  const auto *Asm = dyn_cast<GCCAsmStmt>(S);
  return Asm &&
         llvm::any_of(ArrayRef<StringRef>{"trap", "exit", "ret", "brkpt"},
                      [&](StringRef Instruction) {
                        return mentions(Asm->getAsmString(), Instruction);
                      });
}

static bool mayStopThread(const FunctionDecl *F, const Program &P) {
  if (F->isNoReturn() ||
      llvm::is_contained({"__trap", "__assert_fail", "__brkpt"}, nameOf(F)))
    return true;
  // Another file's function may do anything.
  if (!F->hasBody())
    return !F->isTrivial() && !F->isDefaulted() && !F->getBuiltinID() &&
           P.source().isProjectCode(F->getLocation());
  const Body &B = P.body(F);
  return B.Broken || B.HasIndirectCall || llvm::any_of(B.Nodes, isStoppingAsm);
}

bool mayStopThread(const Stmt *S, const Program &P) {
  auto Stops = [&](const FunctionDecl *Callee) {
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
    return !Callee || (Method && Method->isVirtual()) ||
           llvm::any_of(P.reachableFrom(representative(Callee)),
                        [&](auto *F) { return mayStopThread(F, P); });
  };
  return anyNode(S, [&](const Stmt *Node) {
    if (const auto *Site = dyn_cast<CallExpr>(Node))
      return Stops(Site->getDirectCallee());
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Node))
      return mayStopThread(Default->getExpr(), P);
    if (const auto *New = dyn_cast<CXXConstructExpr>(Node)) {
      const CXXDestructorDecl *End =
          New->getConstructor()->getParent()->getDestructor();
      return Stops(New->getConstructor()) || (End && Stops(End));
    }
    return isStoppingAsm(Node);
  });
}

bool isLibrarySwap(const Stmt *S, const Program &P) {
  const auto *Swap = dyn_cast_or_null<CallExpr>(S);
  const FunctionDecl *F = Swap ? Swap->getDirectCallee() : nullptr;
  return F && Swap->getNumArgs() == 2 && nameOf(F) == "swap" &&
         !P.source().isProjectCode(F->getLocation());
}

bool canReorder(ArrayRef<const Expr *> Operands, const Program &P) {
  auto IsImpure = [&](const Expr *E) { return !isPure(E, P); };
  const auto *Impure = llvm::find_if(Operands, IsImpure);
  if (Impure == Operands.end())
    return true;
  // What the others read, only an assignment by name could change.
  return llvm::all_of(Operands, [&](const Expr *const &Other) {
    return &Other == Impure ||
           (!IsImpure(Other) && !readsMemory(Other, P) &&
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
