//===- Launches.cpp - The blocks that a kernel runs in --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Launches.h"
#include "regfix/Analysis/Loops.h"
#include "regfix/Analysis/Ranges.h"
#include "regfix/Analysis/Uses.h"
#include "clang/AST/Attr.h"

namespace regfix {

constexpr unsigned MaxBlockSize = 1024;
enum ConfigArgument : uint8_t { Grid, Block, SharedBytes };

/// The three arguments from which the dim3 \p E is made.
static const CXXConstructExpr *dimensions(const Expr *E, const Program &P) {
  E = E->IgnoreImplicit()->IgnoreParenCasts();
  if (const auto *New = dyn_cast<CXXConstructExpr>(E)) {
    if (New->getConstructor()->isCopyOrMoveConstructor())
      return dimensions(New->getArg(0), P);
    return New->getNumArgs() == 3 ? New : nullptr;
  }
  const VarDecl *V = namedVariable(E);
  if (!V || !V->getInit() || isa<ParmVarDecl>(V))
    return nullptr;
  bool IsFixed =
      V->getType().isConstQualified() ||
      (V->hasLocalStorage() && usesOf(V, P).isConstant() &&
       !P.body(ownerOf(V)).Broken && !P.unseenUse(nameOf(V), ownerOf(V)));
  return IsFixed ? dimensions(V->getInit(), P) : nullptr;
}

static Error checkLaunchesAreKnown(const FunctionDecl *Kernel,
                                   const Program &P) {
  if (P.hasHiddenCallers(Kernel))
    return fail("'{0}' is used other than in a direct launch", nameOf(Kernel));
  if (auto Place = P.unseenUse(nameOf(Kernel)))
    return fail("'{0}' is named on line {1}, in code that was not analysed",
                nameOf(Kernel), Place->Line);
  if (P.callsTo(Kernel).empty())
    return fail("no launch of '{0}' is in sight", nameOf(Kernel));
  return Error::success();
}

static Expected<Blocks> fromLaunches(const FunctionDecl *Kernel,
                                     const Program &P) {
  if (Error E = checkLaunchesAreKnown(Kernel, P))
    return E;
  RangeAnalysis Ranges(P);
  Blocks Result{.Linear = true};
  for (const Call &C : P.callsTo(Kernel)) {
    const CXXConstructExpr *Size =
        C.launch() ? dimensions(C.launch()->getConfig()->getArg(Block), P)
                   : nullptr;
    double Threads = Size ? 1 : INFINITY;
    for (unsigned I = 0; Size && I < 3; ++I) {
      double Extent = Ranges.of(Size->getArg(I), C.Caller).High;
      Threads *= Extent;
      Result.Linear &= I == 0 || Extent == 1;
    }
    if (!(Threads >= 1 && Threads <= MaxBlockSize))
      return fail("the launch of '{0}' on line {1} has no constant block size",
                  nameOf(Kernel), P.source().locate(C.E->getBeginLoc()).Line);
    if (Threads > Result.Threads) {
      Result.Threads = static_cast<unsigned>(Threads);
      Result.Spelled = Size->getArg(0);
    }
  }
  if (!Result.Linear)
    Result.Spelled = nullptr;
  Result.ClosedFunctions = Ranges.ClosedFunctions;
  Result.ClosedFunctions.insert(Kernel);
  return Result;
}

Expected<Blocks> blocksOf(const FunctionDecl *Kernel, const Program &P) {
  const auto *Bounds = Kernel->getAttr<CUDALaunchBoundsAttr>();
  auto Bound = Bounds ? constantValue(Bounds->getMaxThreads(), P.context())
                      : std::nullopt;
  if (!Bound || *Bound < 1 || *Bound > MaxBlockSize)
    return fromLaunches(Kernel, P);
  return Blocks{.Threads = static_cast<unsigned>(*Bound),
                .Spelled = Bounds->getMaxThreads()};
}

static llvm::SetVector<const VarDecl *>
sharedVariables(const FunctionDecl *Kernel, const Program &P) {
  llvm::SetVector<const VarDecl *> Found;
  for (const FunctionDecl *F : P.reachableFrom(Kernel))
    for (const Stmt *S : P.body(F).Nodes)
      if (const auto *Ref = dyn_cast<DeclRefExpr>(S))
        if (const VarDecl *V = namedVariable(Ref);
            V && V->hasAttr<CUDASharedAttr>())
          Found.insert(V);
  return Found;
}

std::optional<unsigned> dynamicSharedBytes(const FunctionDecl *Kernel,
                                           const Program &P) {
  if (Error Unknown = checkLaunchesAreKnown(Kernel, P)) {
    consumeError(std::move(Unknown));
    // Who declares no dynamic array has no reason to ask for one.
    if (llvm::any_of(sharedVariables(Kernel, P),
                     [](const VarDecl *V) { return V->hasExternalStorage(); }))
      return std::nullopt;
  }
  double Most = 0;
  for (const Call &C : P.callsTo(Kernel))
    if (C.launch())
      Most = std::max(
          Most, RangeAnalysis(P)
                    .of(C.launch()->getConfig()->getArg(SharedBytes), C.Caller)
                    .High);
  if (Most > (1 << 20))
    return std::nullopt;
  return static_cast<unsigned>(Most);
}

unsigned staticSharedBytes(const FunctionDecl *Kernel, const Program &P) {
  unsigned Bytes = 0;
  for (const VarDecl *V : sharedVariables(Kernel, P))
    Bytes += llvm::alignTo(bytesOf(V->getType(), P.context()), 16);
  return Bytes;
}

} // namespace regfix
