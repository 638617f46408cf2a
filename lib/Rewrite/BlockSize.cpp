//===- BlockSize.cpp - Ties launch bounds to launches ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Rewrite/BlockSize.h"
#include "regfix/Rewrite/Signature.h"
#include "regfix/View/FileIndex.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace regfix {

void requireNoOtherRoute(const FunctionDecl *Kernel, Rewrite &R) {
  R.refuse(toString(checkLaunchesAreDirect(Kernel, R.C.P)));
  for (StringRef Setter : GraphNodeSetters)
    R.closeLibraryFunction(Setter);
}

void requireDirectLaunches(const FunctionDecl *Kernel, HarmlessUses Harmless,
                           Rewrite &R) {
  requireNoOtherRoute(Kernel, R);
  R.close(Kernel, Harmless);
}

Blocks requireFixedBlocks(const FunctionDecl *Kernel, Rewrite &R) {
  const Program &P = R.C.P;
  std::string Name = nameOf(Kernel);
  if (auto Declared = declaredBlocks(Kernel, P)) {
    // They are in force in every build only if they are spelled in place.
    Location Bounds =
        R.C.Text.locate(Kernel->getAttr<CUDALaunchBoundsAttr>()->getLocation());
    if (!P.skipped().isCompiledWith(
            Bounds, R.C.Text.locate(Kernel->getBody()->getBeginLoc())) ||
        P.skipped().contains(Bounds.File, Bounds.Offset))
      R.refuse(format("another build gives '{0}' other launch bounds", Name));
    return *Declared;
  }
  if (!isPrivateKernel(Kernel, P))
    R.refuse(format("other files can launch '{0}'", Name));
  if (hasRegisterLimit(Kernel, R.C.Text) ||
      hasSpecifier(Kernel, R.C.Text,
                   [](StringRef Word) { return Word == "__block_size__"; }))
    R.refuse(format("'{0}' has an attribute that limits its blocks", Name));
  requireDirectLaunches(Kernel, {}, R);
  Blocks All;
  for (const Call &Launch : launchesOf(Kernel, P)) {
    auto One = blocksOf(Launch, P);
    // Another build may instantiate the launcher with other arguments.
    if (One && !One->VariesWithBuild && Launch.Caller &&
        !Launch.Caller->isTemplateInstantiation())
      All.add(*One, P);
    else
      R.refuse(
          format("the launch of '{0}' on line {1} has no constant block size",
                 Name, R.C.Text.locate(Launch.E->getBeginLoc()).Line));
  }
  if (All.Threads == 0)
    R.refuse(format("no launch of '{0}' is in sight", Name));
  return All;
}

unsigned requireFixedDynamicShared(const FunctionDecl *Kernel, Rewrite &R) {
  const Program &P = R.C.P;
  // Who declares no dynamic array has no reason to ask for one.
  bool IsKnown = !P.hasSharedLimit(Kernel) &&
                 (!usesDynamicShared(Kernel, P) ||
                  (isPrivateKernel(Kernel, P) && !P.callsTo(Kernel).empty()));
  unsigned Most = 0;
  for (const Call &Launch : launchesOf(Kernel, P)) {
    auto Bytes = dynamicSharedBytes(Launch, P);
    IsKnown &= Bytes.has_value();
    Most = std::max(Most, Bytes.value_or(0));
  }
  if (!IsKnown)
    R.refuse(format("'{0}' gets an unknown amount of dynamic shared memory",
                    nameOf(Kernel)));
  requireDirectLaunches(Kernel, {.Launches = true, .SharedBytes = Most}, R);
  return Most;
}

/// The numbers in the launches of \p Kernel that are \p Threads, where a name
/// from the kernel's own scope can take their place.
static std::vector<Span> literalBlocks(const FunctionDecl *Kernel,
                                       unsigned Threads, const Program &P) {
  std::vector<Span> Found;
  for (const Call &Launch : launchesOf(Kernel, P)) {
    auto Size = blocksOf(Launch, P);
    if (Size && Size->Spelled && Size->Threads == Threads && Launch.Caller &&
        isa<IntegerLiteral>(Size->Spelled->IgnoreImpCasts()) &&
        Size->Spelled->getBeginLoc().isFileID() &&
        P.body(Launch.Caller).within(Size->Spelled, Launch.E) &&
        Kernel->getDeclContext()->getRedeclContext()->Encloses(Launch.Caller))
      if (auto Spelled = P.source().span(Size->Spelled->getSourceRange()))
        Found.push_back(*Spelled);
  }
  return Found;
}

std::string tieBlockSize(const FunctionDecl *Kernel, const Blocks &Size,
                         unsigned MinBlocks, Rewrite &R) {
  Source &Text = R.C.Text;
  const FunctionDecl *Written = writtenAs(Kernel);
  bool HasBounds = Kernel->hasAttr<CUDALaunchBoundsAttr>();
  R.stepForAll(Kernel->getLocation(), Kernel);
  std::string Name =
      R.constant(Size.Spelled, Size.Threads, Size.VariesWithBuild, Kernel,
                 Kernel->getBody());
  std::vector<Span> Numbers = literalBlocks(Kernel, Size.Threads, R.C.P);
  for (const FunctionDecl *Declared : Written->redecls()) {
    const auto *Own = Declared->getAttr<CUDALaunchBoundsAttr>();
    if (!Own || Own->isInherited())
      continue;
    const Expr *Bound = Own->getMaxThreads()->IgnoreImpCasts();
    auto Spelled = Text.span(Bound->getSourceRange());
    if (!isa<IntegerLiteral>(Bound) || !Spelled ||
        !llvm::all_of(Text.text(*Spelled), llvm::isDigit))
      return Name;
    Numbers.push_back(*Spelled);
  }
  if (llvm::all_of(Name, llvm::isDigit)) {
    Span First = R.declaration(Written->getEnclosingNamespaceContext(),
                               Written->getFirstDecl());
    // Overloads would each define it.
    if (isOverloaded(Kernel) ||
        !R.C.P.isCompiledWith(Written->getFirstDecl()->getLocation(),
                              Written->getLocation()) ||
        !Text.startsLine(First.File, First.Begin) ||
        First.File != Text.locate(Written->getLocation()).File) {
      Numbers.clear();
    } else {
      Name = R.freshName(nameOf(Kernel) + "_threads");
      R.insertLinesBefore(
          First, format("constexpr int {0} = {1};\n", Name, Size.Threads), -8);
    }
    for (const Span &Number : Numbers)
      R.replace(Number, Name);
  }
  if (HasBounds)
    return Name;
  requireNoSpecializations(Kernel, R);
  // In pieces, so that fixes with and without a minimum can share it.
  Span At =
      R.span(Written->getQualifier() ? Written->getQualifierLoc().getBeginLoc()
                                     : Written->getLocation());
  R.insertBefore(At, "__launch_bounds__(" + Name, 1);
  if (MinBlocks != 0)
    R.insertBefore(At, format(", {0}", MinBlocks), 2);
  R.insertBefore(At, ") ", 3);
  R.guard(format("'{0}' refuses a launch with more than {1} threads in a block",
                 nameOf(Kernel), Size.Threads));
  return Name;
}

void boundBlocks(const FunctionDecl *Kernel, const FastKernelRequest &Wanted,
                 Rewrite &R) {
  Rewrite InPlace(R.C, "");
  Blocks Size = requireFixedBlocks(Kernel, InPlace);
  if (!InPlace.refused())
    tieBlockSize(Kernel, Size, Wanted.MinBlocks, InPlace);
  if (InPlace.refused())
    addFastKernel(Kernel, Wanted, R);
  else
    R.append(InPlace);
}

} // namespace regfix
