//===- Launches.cpp - The blocks that a kernel runs in --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Analysis/Launches.h"
#include "regfix/Analysis/Addresses.h"
#include "regfix/Analysis/Definitions.h"
#include "regfix/Analysis/LinearForm.h"
#include "regfix/Analysis/Ranges.h"
#include "clang/AST/Attr.h"

namespace regfix {

enum ConfigArgument : uint8_t { Grid, Block, SharedBytes };

static std::optional<Dim3> readDim3(const Expr *E, const Program &P) {
  E = E->IgnoreImplicit()->IgnoreParenCasts();
  if (const auto *New = dyn_cast<CXXConstructExpr>(E)) {
    if (New->getConstructor()->isCopyOrMoveConstructor())
      return readDim3(New->getArg(0), P);
    const CXXRecordDecl *Class = New->getConstructor()->getParent();
    if (New->getNumArgs() != 3 || Class->getName() != "dim3" || P.isOwn(Class))
      return std::nullopt;
    return Dim3{{{{New->getArg(0)}, {New->getArg(1)}, {New->getArg(2)}}}};
  }
  const VarDecl *V = namedVariable(E);
  if (!V || !V->getInit() || isa<ParmVarDecl>(V) || refersTo(V->getInit(), V))
    return std::nullopt;
  auto Shape = readDim3(V->getInit(), P);
  if (!Shape)
    return std::nullopt;
  Shape->VariesWithBuild |=
      P.skipped().hasAlternative(P.source().locate(V->getLocation())) &&
      P.skipped().naming(nameOf(V));
  if (V->getType().getNonReferenceType().isConstQualified())
    return Shape;
  // Those of a local that is no parameter assume nothing.
  Definitions All = definitionsOf(V, P).estimate();
  if (All.Initial.empty() || V->getType()->isReferenceType())
    return std::nullopt;
  for (const Definition &Later : All.Assigned) {
    Address Part = addressOf(Later.Target);
    if (Part.Root != V || Part.Steps.size() != 1 || !Part.Steps[0].Field ||
        Part.Steps[0].Field->getFieldIndex() >= Shape->Axes.size())
      return std::nullopt;
    Shape->Axes[Part.Steps[0].Field->getFieldIndex()].push_back(Later.E);
  }
  return Shape;
}

std::optional<Dim3> blockShapeOf(const Call &Launch, const Program &P) {
  return Launch.launch()
             ? readDim3(Launch.launch()->getConfig()->getArg(Block), P)
             : std::nullopt;
}

Fact<std::optional<Blocks>> blocksOf(const Call &Launch, const Program &P) {
  auto Shape = blockShapeOf(Launch, P);
  if (!Shape)
    return {std::nullopt};
  Blocks Result{.VariesWithBuild = Shape->VariesWithBuild};
  // A lone `block.x = N` may stand on top of the default of 1.
  if (ArrayRef X(Shape->Axes[0]);
      X.size() == 1 || (X.size() == 2 && isa<CXXDefaultArgExpr>(X[0])))
    Result.Spelled = X.back();
  Assumptions Assumed;
  double Threads = 1;
  for (auto [Axis, Values] : llvm::enumerate(Shape->Axes)) {
    double Most = 0;
    bool Varies = false;
    for (const Expr *Value : Values) {
      Range Extent = rangeOf(Value, Launch.Caller, P).assuming(Assumed);
      Most = std::max(Most, Extent.High);
      Varies |= Extent.VariesWithBuild;
    }
    Threads *= Most;
    Result.VariesWithBuild |= Varies;
    if (Axis != 0 && (Values.size() != 1 || Most != 1 || Varies))
      Result.Spelled = nullptr;
  }
  if (!(Threads >= 1 && Threads <= MaxBlockSize))
    return {std::nullopt};
  Result.Threads = static_cast<unsigned>(Threads);
  return {Result, Assumed};
}

Fact<std::optional<unsigned>> dynamicSharedBytes(const Call &Launch,
                                                 const Program &P) {
  Assumptions Assumed;
  Range Bytes = rangeOf(Launch.launch()->getConfig()->getArg(SharedBytes),
                        Launch.Caller, P)
                    .assuming(Assumed);
  if (Bytes.High > (1 << 20) || Bytes.VariesWithBuild)
    return {std::nullopt};
  return {static_cast<unsigned>(Bytes.High), Assumed};
}

Error checkLaunchesAreKnown(const FunctionDecl *Kernel, const Program &P) {
  if (P.hasHiddenCallers(Kernel))
    return fail("'{0}' is used other than in a direct launch", nameOf(Kernel));
  if (auto Place = P.unseenUse(nameOf(Kernel)))
    return fail("'{0}' is named at {1}, in code that was not analysed",
                nameOf(Kernel), Place->brief());
  if (P.callsTo(Kernel).empty())
    return fail("no launch of '{0}' is in sight", nameOf(Kernel));
  return Error::success();
}

std::optional<Blocks> declaredBlocks(const FunctionDecl *Kernel,
                                     const Program &P) {
  const auto *Bounds = Kernel->getAttr<CUDALaunchBoundsAttr>();
  auto Bound = Bounds ? constantValue(Bounds->getMaxThreads(), P.context())
                      : std::nullopt;
  if (!Bound || *Bound < 1 || *Bound > MaxBlockSize)
    return std::nullopt;
  return Blocks{static_cast<unsigned>(*Bound), Bounds->getMaxThreads(),
                P.variation().ofValue(Bounds->getMaxThreads())};
}

void Blocks::add(const Blocks &Other, const Program &P) {
  // Where sizes vary, only one spelling for all follows the largest.
  bool Varies = VariesWithBuild || Other.VariesWithBuild;
  bool Differ = Threads != 0 && !haveSameText(Spelled, Other.Spelled, P);
  if (Other.Threads > Threads)
    *this = Other;
  VariesWithBuild = Varies;
  if (Varies && Differ)
    Spelled = nullptr;
}

Expected<Fact<Blocks>> blocksOf(const FunctionDecl *Kernel, const Program &P) {
  if (auto Declared = declaredBlocks(Kernel, P))
    return *Declared;
  if (Error E = checkLaunchesAreKnown(Kernel, P))
    return E;
  Assumptions Assumed;
  Blocks All;
  for (const Call &C : P.callsTo(Kernel)) {
    auto One = blocksOf(C, P).assuming(Assumed);
    if (!One)
      return fail("the launch of '{0}' on line {1} has no constant block size",
                  nameOf(Kernel), P.source().locate(C.E->getBeginLoc()).Line);
    All.add(*One, P);
  }
  return Fact(All, Assumed);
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

bool launchesByAddress(const Program &P) {
  return llvm::any_of(P.scannedFunctions(), [&](const FunctionDecl *F) {
    return llvm::any_of(P.body(F).Calls, [&](const Call &C) {
      StringRef Name = C.Callee->getIdentifier() ? C.Callee->getName() : "";
      return Name.starts_with("cudaLaunch") || Name.starts_with("cuLaunch") ||
             Name.starts_with("cudaGraphAdd");
    });
  });
}

bool usesDynamicShared(const FunctionDecl *Kernel, const Program &P) {
  return llvm::any_of(sharedVariables(Kernel, P),
                      [](const VarDecl *V) { return V->hasExternalStorage(); });
}

Fact<std::optional<unsigned>> dynamicSharedBytes(const FunctionDecl *Kernel,
                                                 const Program &P) {
  // More static memory could make that limit too high for the GPU.
  if (P.hasSharedLimit(Kernel))
    return {std::nullopt};
  // Who declares no dynamic array has no reason to ask for one.
  if (errorToBool(checkLaunchesAreKnown(Kernel, P)) &&
      (usesDynamicShared(Kernel, P) ||
       (P.hasHiddenCallers(Kernel) && launchesByAddress(P))))
    return {std::nullopt};
  Assumptions Assumed;
  unsigned Most = 0;
  for (const Call &C : P.callsTo(Kernel)) {
    auto Bytes = C.launch() ? dynamicSharedBytes(C, P).assuming(Assumed) : 0;
    if (!Bytes)
      return {std::nullopt};
    Most = std::max(Most, *Bytes);
  }
  return {Most, Assumed};
}

unsigned staticSharedBytes(const FunctionDecl *Kernel, const Program &P) {
  unsigned Bytes = 0;
  for (const VarDecl *V : sharedVariables(Kernel, P))
    Bytes += llvm::alignTo(bytesOf(V->getType(), P.context()), 16);
  return Bytes;
}

} // namespace regfix
