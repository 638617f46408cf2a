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

enum ConfigArgument : uint8_t { Grid, Block, SharedBytes };

/// Values that replace the x, y and z with which a dim3 was made.
using LaterExtents = std::array<std::vector<const Expr *>, 3>;

/// Fails unless all that changes the local \p V are statements like `V.x = 8`.
static bool collectAssignments(const VarDecl *V, const Program &P,
                               LaterExtents &To) {
  const Uses &U = usesOf(V, P);
  return U.Escapes.empty() &&
         llvm::all_of(U.Accesses, [&](const Uses::Access &A) {
           if (!A.Writes)
             return true;
           const auto *Member = dyn_cast<MemberExpr>(A.E);
           const auto *Op =
               dyn_cast_or_null<BinaryOperator>(P.body(A.In).user(A.E));
           const auto *Field =
               Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
           if (!Field || !Op || Op->getOpcode() != BO_Assign || U.Punned ||
               namedVariable(Member->getBase()) != V ||
               Field->getFieldIndex() >= To.size())
             return false;
           To[Field->getFieldIndex()].push_back(Op->getRHS());
           return true;
         });
}

/// The three arguments from which the dim3 \p E is made.
static const CXXConstructExpr *dimensions(const Expr *E, const Program &P,
                                          bool &Varies, LaterExtents &Later) {
  E = E->IgnoreImplicit()->IgnoreParenCasts();
  if (const auto *New = dyn_cast<CXXConstructExpr>(E)) {
    if (New->getConstructor()->isCopyOrMoveConstructor())
      return dimensions(New->getArg(0), P, Varies, Later);
    const CXXRecordDecl *Class = New->getConstructor()->getParent();
    return New->getNumArgs() == 3 && Class->getName() == "dim3" &&
                   !P.source().isProjectCode(Class->getLocation())
               ? New
               : nullptr;
  }
  const VarDecl *V = namedVariable(E);
  if (!V || !V->getInit() || isa<ParmVarDecl>(V))
    return nullptr;
  bool IsFixed =
      V->getType().isConstQualified() ||
      (V->hasLocalStorage() && collectAssignments(V, P, Later) &&
       !P.body(ownerOf(V)).Broken && !P.unseenUse(nameOf(V), ownerOf(V)));
  Varies |= P.skipped().hasAlternative(P.source().locate(V->getLocation())) &&
            P.skipped().naming(nameOf(V));
  return IsFixed ? dimensions(V->getInit(), P, Varies, Later) : nullptr;
}

Fact<std::optional<Blocks>> blocksOf(const Call &Launch, const Program &P) {
  Blocks Result;
  LaterExtents Later;
  const CXXConstructExpr *Size =
      Launch.launch() ? dimensions(Launch.launch()->getConfig()->getArg(Block),
                                   P, Result.VariesWithBuild, Later)
                      : nullptr;
  if (!Size)
    return {std::nullopt};
  Assumptions Assumed;
  Result.Spelled = Size->getArg(0);
  double Threads = 1;
  for (unsigned I = 0; I < 3; ++I) {
    Range Extent = rangeOf(Size->getArg(I), Launch.Caller, P).assuming(Assumed);
    for (const Expr *Value : Later[I]) {
      Range Other = rangeOf(Value, Launch.Caller, P).assuming(Assumed);
      Extent = {0, std::max(Extent.High, Other.High),
                Extent.VariesWithBuild || Other.VariesWithBuild};
      // A lone `block.x = N` on top of the default of 1.
      Result.Spelled = I == 0 && Later[0].size() == 1 &&
                               isa<CXXDefaultArgExpr>(Size->getArg(0))
                           ? Value
                           : nullptr;
    }
    Threads *= Extent.High;
    Result.VariesWithBuild |= Extent.VariesWithBuild;
    if (I != 0 && (Extent.High != 1 || Extent.VariesWithBuild))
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
