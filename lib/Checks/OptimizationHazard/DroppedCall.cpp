//===- DroppedCall.cpp - A library call that nvcc leaves out --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// With --expt-relaxed-constexpr, device code may call std::copy. That calls
// __builtin_memmove, which only the host has. nvcc says nothing in a system
// header, and drops the call or all code that leads to it.

#include "Hazard.h"
#include "clang/Basic/Builtins.h"

namespace regfix {

/// Each was seen to vanish in nvcc 12.4, 13.0 and 13.2; memcpy and memset work.
static bool isHostOnlyBuiltin(const FunctionDecl *F) {
  return llvm::is_contained<unsigned>(
      {Builtin::BI__builtin_memmove, Builtin::BI__builtin_memcmp,
       Builtin::BI__builtin_memchr, Builtin::BI__builtin_strlen},
      F->getBuiltinID());
}

/// Whether \p C is made only by the compiler, or not at all.
static bool neverRuns(const Call &C, const Program &P) {
  const Body &B = P.body(C.Caller);
  for (const Stmt *S = C.E; const Stmt *Outer = B.parent(S); S = Outer) {
    if (isa<ConstantExpr, UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(Outer))
      return true;
    if (const auto *Decls = dyn_cast<DeclStmt>(Outer))
      return llvm::any_of(Decls->decls(), [&](const Decl *D) {
        const auto *V = dyn_cast<VarDecl>(D);
        return V && V->getInit() == S &&
               V->isUsableInConstantExpressions(P.context());
      });
    const auto *If = dyn_cast<IfStmt>(Outer);
    if (If && If->isConsteval() &&
        (S == If->getThen()) == If->isNonNegatedConsteval())
      return true;
    bool Holds = false;
    if (If && If->getCond() && !If->getCond()->isValueDependent() &&
        If->getCond()->EvaluateAsBooleanCondition(Holds, P.context()) &&
        S == (Holds ? If->getElse() : If->getThen()))
      return true;
  }
  return false;
}

/// One that \p Entry reaches through library code that was not written for the
/// device.
static const FunctionDecl *hostOnlyCalleeOf(const FunctionDecl *Entry,
                                            const Program &P) {
  FunctionSet Reached;
  Reached.insert(Entry);
  for (size_t I = 0; I != Reached.size(); ++I) {
    const FunctionDecl *F = Reached[I];
    if (isHostOnlyBuiltin(F))
      return F;
    if (P.source().isProjectCode(F->getLocation()) || isMarkedForDevice(F))
      continue;
    for (const Call &C : P.body(F).Calls)
      if (!neverRuns(C, P))
        Reached.insert(C.Callee);
  }
  return nullptr;
}

void findDroppedCalls(const Program &P, Hazards &To) {
  for (const FunctionDecl *F : P.deviceFunctions()) {
    if (runsOnHost(F) && kernelsRunning(F, P).empty())
      continue;
    for (const Call &C : P.body(F).Calls) {
      // nvcc itself reports a built-in that the project calls.
      const FunctionDecl *Missing =
          C.Callee->isConstexpr() && !C.Callee->getBuiltinID()
              ? hostOnlyCalleeOf(C.Callee, P)
              : nullptr;
      if (!Missing || neverRuns(C, P))
        continue;
      SourceLocation Where = C.E->getExprLoc();
      To.push_back(
          {.Where = Where,
           .In = F,
           .Message = format(
               "this call needs the host's {0}, which nvcc silently leaves "
               "out of device code",
               Missing->getName().substr(strlen("__builtin_"))),
           .Notes = {noteAt(
               Where, "write the loop out, or use Thrust or cuda::std", P)},
           .IsAlwaysWrong = true});
    }
  }
}

} // namespace regfix
