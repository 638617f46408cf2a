//===- Advice.cpp - What a person could do about a variable ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Advice.h"
#include "regfix/Analysis/Effects.h"
#include "regfix/Analysis/Uses.h"

namespace regfix {

std::vector<Call> callsIntoLibrary(const FunctionDecl *F, const Program &P) {
  auto IsOwn = [&](const FunctionDecl *G) {
    return G && P.source().isProjectCode(G->getLocation());
  };
  std::vector<Call> All;
  for (const FunctionDecl *Entry : P.reaching(F))
    if (!IsOwn(Entry))
      llvm::copy_if(
          P.callsTo(Entry), std::back_inserter(All), [&](const Call &C) {
            return IsOwn(C.Caller) && !C.launch() && runsOnDevice(C.Caller);
          });
  return All;
}

std::string calledName(const FunctionDecl *F) {
  return (F->isInStdNamespace() ? "std::" : "") + nameOf(F);
}

static std::string adviceForLibrary(const FunctionDecl *Callee) {
  std::string Name = calledName(Callee);
  if (StringRef(Name).contains_insensitive("sort") ||
      Name == "std::nth_element")
    return format("replace '{0}' by a sorting network: unrolled loops that "
                  "compare and exchange at constant indices",
                  Name);
  if (Name == "curand_init" || StringRef(Name).starts_with("skipahead"))
    return "skipping ahead needs this space: give each thread its own seed, "
           "with a subsequence and an offset of 0 (the numbers change), or use "
           "a Philox state";
  return "";
}

static std::string adviceForParameter(const VarDecl *V, const Uses &U) {
  StringRef ByReference = isKernel(ownerOf(V))
                              ? "declare it const __grid_constant__"
                              : "pass it by const reference";
  return U.firstWrite() ? format("copy the members that change into variables "
                                 "of their own, and {0}",
                                 ByReference)
                        : ByReference.str();
}

std::string adviceFor(const VarDecl *V, const Program &P) {
  const Uses &U = usesOf(V, P);
  const FunctionDecl *Owner = ownerOf(V);
  if (!P.source().isProjectCode(V->getLocation())) {
    for (const Call &C : callsIntoLibrary(Owner, P))
      if (std::string Advice = adviceForLibrary(C.Callee); !Advice.empty())
        return Advice;
    return "it belongs to the library: make that call in a kernel of its own, "
           "or do without it";
  }
  for (const Call &C : U.Calls) {
    bool IsOwn = P.source().isProjectCode(C.Callee->getLocation());
    if (const auto *M = dyn_cast<CXXMethodDecl>(C.Callee); M && M->isVirtual())
      return "branch, and call each concrete object directly, or make the type "
             "a template parameter";
    if (!C.Callee->hasBody() && IsOwn)
      return format("define '{0}' inline in a header, return the results by "
                    "value, or link with -dlto",
                    nameOf(C.Callee));
    if (std::string Advice = IsOwn ? "" : adviceForLibrary(C.Callee);
        !Advice.empty())
      return Advice;
  }
  if (isa<ParmVarDecl>(V) && V->getType()->isRecordType())
    return adviceForParameter(V, U);
  if (V->getType().isVolatileQualified())
    return "declare it without volatile, which no other thread can observe";
  if (llvm::any_of(P.instantiations(Owner), [&](const FunctionDecl *Other) {
        return Other != Owner && P.reachableFrom(Owner).contains(Other);
      }))
    return format("each level of '{0}' has a copy of its own: declare '{1}' "
                  "once in the kernel, and pass it down",
                  nameOf(Owner), nameOf(V));
  if (bytesOf(V->getType(), P.context()) > 512)
    return Owner->getPrimaryTemplate()
               ? "it is too large for registers: shrink it to what this "
                 "instantiation needs, sized by a template argument, and "
                 "unroll the loops over it"
               : "it is too large for registers: shrink it to the part that is "
                 "alive at one time (a ring buffer or a tile), use a narrower "
                 "element type, or give each warp one copy in shared memory";
  auto Moves = [&](bool Up) {
    return llvm::any_of(U.Subscripts, [&](const Subscript &S) {
      const auto *Op = dyn_cast<UnaryOperator>(S.Index->IgnoreParenImpCasts());
      return Op && (Up ? Op->isIncrementOp() : Op->isDecrementOp());
    });
  };
  return Moves(true) && Moves(false)
             ? "keep the top of this stack at index 0, and shift the other "
               "items in an unrolled loop on each push and pop"
             : "";
}

} // namespace regfix
