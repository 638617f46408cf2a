//===- CallAccesses.cpp - Accesses as a caller sees them ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CallAccesses.h"

namespace regfix {

/// What the callee of \p C does to the object, as an access by the call.
static Uses::Access accessByCall(const Call &C, const Uses &U,
                                 const Program &P) {
  Uses::Access Sum{{C.E, C.Caller}};
  for (const Uses::Access &A : U.Accesses) {
    if (P.reachableFrom(C.Callee).contains(A.In)) {
      Sum.Reads |= A.Reads;
      Sum.Writes |= A.Writes;
    }
  }
  return Sum;
}

/// Atomics and barriers, which order their own accesses, are not.
static bool isCopyableClass(QualType T) {
  const auto *Class = T->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() &&
         (Class->hasSimpleCopyConstructor() ||
          llvm::any_of(Class->ctors(), [](const CXXConstructorDecl *F) {
            return F->isCopyConstructor() && !F->isDeleted();
          }));
}

/// Whether \p E is an element of the object, or a member of one.
static bool isPartOf(const Uses &U, const Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return isPartOf(U, Member->getBase());
  if (const auto *Op = dyn_cast<UnaryOperator>(E);
      Op && Op->getOpcode() == UO_Deref)
    return isPartOf(U, Op->getSubExpr());
  if (const auto *Op = dyn_cast<BinaryOperator>(E); Op && Op->isAdditiveOp())
    return isPartOf(U, Op->getLHS());
  return U.Aliases.contains(namedVariable(E)) ||
         llvm::any_of(U.Subscripts,
                      [&](const Subscript &S) { return S.E == E; });
}

/// The elements that \p C copies, assigns to or takes by const reference. That
/// is how a class such as half2 is read and written.
static void addOperands(const Call &C, const Uses &U, const Program &P,
                        std::vector<Uses::Access> &To) {
  Uses::Access Sum = accessByCall(C, U, P);
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(C.E);
  for (const Stmt *Child : C.E->children()) {
    const Expr *Operand = cast<Expr>(Child);
    if (const auto *Method = dyn_cast<MemberExpr>(Operand);
        Method && isa<CXXMethodDecl>(Method->getMemberDecl()))
      Operand = Method->getBase();
    if (!isCopyableClass(Operand->getType()) || !isPartOf(U, Operand))
      continue;
    if (Operator && Operator->isAssignmentOp() &&
        Operand == Operator->getArg(0)) {
      if (Sum.Writes)
        To.push_back(
            {{Operand, C.Caller}, Operator->getOperator() != OO_Equal, true});
    } else if (Sum.Reads &&
               (Operand->getType().isConstQualified() || !Sum.Writes)) {
      To.push_back({{Operand, C.Caller}, true, false});
    }
  }
}

std::vector<Uses::Access> accessesAndCalls(const VarDecl *V, const Program &P) {
  const Uses &U = usesOf(V, P);
  std::vector<Uses::Access> All = U.Accesses;
  llvm::DenseSet<const Expr *> Seen;
  for (const Call &C : U.Calls) {
    if (!Seen.insert(C.E).second)
      continue;
    bool IsOwnCall =
        isa<CallExpr>(C.E) && P.source().isProjectCode(C.Callee->getLocation());
    size_t Before = All.size();
    if (!IsOwnCall || isa<CXXOperatorCallExpr>(C.E))
      addOperands(C, U, P, All);
    if (!IsOwnCall || All.size() != Before)
      continue;
    if (Uses::Access Sum = accessByCall(C, U, P); Sum.Reads || Sum.Writes)
      All.push_back(Sum);
  }
  return All;
}

} // namespace regfix
