//===- KnownLaunches.cpp - Launches whose size is certain -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Launches.h gives bounds for proofs. To say that a launch fails takes the
// opposite: a size that it has whenever it runs.

#include "regfix/Advice/Advice.h"
#include "regfix/Analysis/Launches.h"
#include "regfix/Analysis/LinearForm.h"
#include "regfix/Analysis/Ranges.h"

namespace regfix {

/// 0 unless \p E always has one value.
static unsigned certainValue(const Expr *E, const FunctionDecl *In,
                             const Program &P) {
  Range Values = rangeOf(E, In, P).estimate();
  return Values.Low == Values.High && Values.Low > 0 && Values.Low <= INT32_MAX
             ? static_cast<unsigned>(Values.Low)
             : 0;
}

static unsigned certainThreads(const Dim3 &Shape, const Call &Launch,
                               const Program &P) {
  const Body &B = P.body(Launch.Caller);
  auto AlwaysPrecedes = [&](const Expr *Value) {
    const Stmt *Outer = Value;
    while (isa_and_nonnull<Expr>(Outer))
      Outer = B.parent(Outer);
    return isa_and_nonnull<CompoundStmt>(Outer) && B.within(Launch.E, Outer) &&
           P.source().isBefore(Value->getBeginLoc(), Launch.E->getBeginLoc());
  };
  uint64_t Threads = 1;
  for (ArrayRef<const Expr *> Values : Shape.Axes) {
    if (!llvm::all_of(Values.drop_front(), AlwaysPrecedes))
      return 0;
    Threads = std::min<uint64_t>(
        Threads * certainValue(Values.back(), Launch.Caller, P), INT32_MAX);
  }
  return Threads;
}

/// The `if` and `switch` statements around \p Site and ahead of it, each with
/// its condition.
static std::vector<std::pair<const Stmt *, const Expr *>>
testsBefore(const Call &Site, const Program &P) {
  std::vector<std::pair<const Stmt *, const Expr *>> Tests;
  for (const Stmt *S : P.body(Site.Caller).Nodes) {
    if (S == Site.E)
      break;
    if (const auto *If = dyn_cast<IfStmt>(S); If && If->getCond())
      Tests.emplace_back(S, If->getCond());
    else if (const auto *Switch = dyn_cast<SwitchStmt>(S))
      Tests.emplace_back(S, Switch->getCond());
    else if (const auto *Choice = dyn_cast<ConditionalOperator>(S))
      Tests.emplace_back(S, Choice->getCond());
  }
  return Tests;
}

/// Whether a constant condition, as on a template's argument, may keep \p Site
/// from running.
static bool mayBeDead(const Call &Site, const Program &P, unsigned Depth = 0) {
  constexpr unsigned MostCallers = 3;
  const Body &B = P.body(Site.Caller);
  for (auto [Test, Condition] : testsBefore(Site, P)) {
    auto Value = constantValue(Condition, P.context());
    if (!Value)
      continue;
    const auto *If = dyn_cast<IfStmt>(Test);
    const Stmt *Taken = !If ? nullptr : *Value ? If->getThen() : If->getElse();
    if (B.within(Site.E, Test)
            ? !Taken || !B.within(Site.E, Taken)
            : Taken && anyNode(Taken, llvm::IsaPred<ReturnStmt, CXXThrowExpr>))
      return true;
  }
  ArrayRef<Call> Callers = P.callsTo(Site.Caller);
  return Depth < MostCallers && !Callers.empty() &&
         llvm::all_of(
             Callers,
             [&](const Call &Outer) {
               return Outer.Caller && mayBeDead(Outer, P, Depth + 1);
             });
}

/// Whether the function tests a variable in \p Sizes before it makes \p Launch.
/// The values of variables do not follow conditions.
static bool testsItsSize(const Call &Launch, ArrayRef<const Expr *> Sizes,
                         const Program &P) {
  return llvm::any_of(testsBefore(Launch, P), [&](const auto &Test) {
    return !constantValue(Test.second, P.context()) &&
           anyVariable(Test.second, [&](const VarDecl *V) {
             return !V->isUsableInConstantExpressions(P.context()) &&
                    llvm::any_of(Sizes, [&](const Expr *Size) {
                      return refersTo(Size, V);
                    });
           });
  });
}

std::vector<KnownLaunch> knownLaunches(const FunctionDecl *Kernel,
                                       const Program &P) {
  Source &Text = P.source();
  auto SpellsAny = [&](ArrayRef<StringRef> Words) {
    return llvm::any_of(
        Words, [&](StringRef Word) { return !Text.spellingsOf(Word).empty(); });
  };
  std::vector<KnownLaunch> All;
  for (const Call &Launch : P.callsTo(Kernel)) {
    if (!Launch.launch() || !Launch.Caller || mayBeDead(Launch, P))
      continue;
    const CallExpr *Config = Launch.launch()->getConfig();
    std::vector<const Expr *> Sizes = {Config->getArg(1), Config->getArg(2)};
    KnownLaunch &Known = All.emplace_back(
        KnownLaunch{.Where = Text.locate(Launch.E->getBeginLoc()),
                    .SharedBytes = certainValue(Sizes[1], Launch.Caller, P)});
    if (auto Shape = blockShapeOf(Launch, P)) {
      Known.Threads = certainThreads(*Shape, Launch, P);
      for (ArrayRef<const Expr *> Values : Shape->Axes)
        llvm::append_range(Sizes, Values);
    }
    // A header lets other files opt in.
    Known.MayOptIn =
        P.referencesTo(Kernel).size() > P.callsTo(Kernel).size() ||
        SpellsAny({"cudaFuncAttributeMaxDynamicSharedMemorySize"}) ||
        (!Kernel->isTemplateInstantiation() && Kernel->isExternallyVisible() &&
         Text.locate(Kernel->getFirstDecl()->getLocation()).File !=
             Known.Where.File);
    Known.MayBeGuarded =
        testsItsSize(Launch, Sizes, P) ||
        (P.hasHiddenCallers(Kernel) &&
         SpellsAny({"maxThreadsPerBlock", "numRegs"})) ||
        (Known.SharedBytes > DefaultSharedLimit && Known.MayOptIn &&
         SpellsAny({"sharedMemPerBlockOptin", "major",
                    "cudaDevAttrMaxSharedMemoryPerBlockOptin",
                    "cudaDevAttrComputeCapabilityMajor"}));
  }
  return All;
}

} // namespace regfix
