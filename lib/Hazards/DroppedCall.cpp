//===- DroppedCall.cpp - A library call that nvcc leaves out --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// With --expt-relaxed-constexpr, device code may call std::copy. That calls
// __builtin_memmove, which only the host has. nvcc says nothing in a system
// header, and drops the call or all code that leads to it.

#include "regfix/Analysis/FlowGraph.h"
#include "regfix/Hazards/Hazards.h"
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
    const auto *If = dyn_cast<IfStmt>(Outer);
    const auto *Decls = dyn_cast<DeclStmt>(Outer);
    if (isa<ConstantExpr, UnaryExprOrTypeTraitExpr>(Outer) ||
        (If && If->isConsteval() &&
         (S == If->getThen()) == If->isNonNegatedConsteval()) ||
        (Decls && llvm::any_of(Decls->decls(), [&](const Decl *D) {
           const auto *V = dyn_cast<VarDecl>(D);
           return V && V->getInit() == S &&
                  V->isUsableInConstantExpressions(P.context());
         })))
      return true;
  }
  // The graph leaves out a constructor's initialisers.
  const FlowGraph &Graph = FlowGraph::of(C.Caller, P);
  return Graph.contains(C.E) && !Graph.canRun(C.E);
}

/// Whether \p F may run on a GPU. \p Visited has those that were asked about.
static bool runsOnGpu(const FunctionDecl *F, FunctionSet &Visited,
                      const Program &P) {
  if (!runsOnHost(F) && !F->isConstexpr() && runsOnDevice(F))
    return true;
  return runsOnDevice(F) && Visited.insert(F) &&
         llvm::any_of(P.callsTo(F), [&](const Call &C) {
           return C.Caller && !neverRuns(C, P) &&
                  runsOnGpu(C.Caller, Visited, P);
         });
}

using HostOnlyCallees =
    llvm::DenseMap<const FunctionDecl *, const FunctionDecl *>;

/// One that \p F reaches through library code that was not written for the
/// device.
static const FunctionDecl *hostOnlyCalleeOf(const FunctionDecl *F,
                                            HostOnlyCallees &Known,
                                            const Program &P) {
  if (isHostOnlyBuiltin(F))
    return F;
  if (!Known.try_emplace(F).second || P.isOwn(F) || isMarkedForDevice(F))
    return Known[F];
  for (const Call &C : P.body(F).Calls)
    if (const FunctionDecl *Found = hostOnlyCalleeOf(C.Callee, Known, P);
        Found && !neverRuns(C, P))
      return Known[F] = Found;
  return nullptr;
}

void findDroppedCalls(const Program &P, Hazards &To) {
  HostOnlyCallees Known;
  for (const FunctionDecl *F : P.deviceFunctions()) {
    for (const Call &C : P.body(F).Calls) {
      // nvcc itself reports a built-in that the project calls.
      const FunctionDecl *Missing =
          C.Callee->isConstexpr() && !C.Callee->getBuiltinID()
              ? hostOnlyCalleeOf(C.Callee, Known, P)
              : nullptr;
      if (FunctionSet Visited;
          !Missing || neverRuns(C, P) || !runsOnGpu(F, Visited, P))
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
