//===- Synchronisation.cpp - How a kernel's threads meet ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Synchronisation.h"
#include "regfix/Analysis/Addresses.h"
#include "regfix/Analysis/Constructs.h"
#include "regfix/Analysis/Effects.h"

namespace regfix {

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
    else if (B.Broken || B.HasIndirectCall ||
             llvm::any_of(B.Nodes,
                          [](const Stmt *S) {
                            return !isUnderstood(S) && !isVolatileShared(S);
                          }) ||
             (P.source().isProjectCode(F->getLocation()) &&
              P.skipped().firstIn(P.extentOf(F))))
      return Synchronisation::Unknown;
    if (llvm::any_of(B.Nodes, isVolatileShared))
      Most = std::max(Most, Synchronisation::Barriers);
  }
  return Most;
}

} // namespace regfix
