//===- MoreBlocks.cpp - A minimum of resident blocks ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// __launch_bounds__(128)  ->  __launch_bounds__(128, 8)
//
// The figures of the kernel say which of these are worth a build.

#include "FewerRegisters.h"
#include "regfix/Core/Kernel.h"
#include "regfix/Rewrite/BlockSize.h"
#include "regfix/Rewrite/Signature.h"

namespace regfix {

/// Puts a minimum behind the author's bound. Unless that is a number, the
/// minimum follows it, and keeps \p Resident threads on a multiprocessor.
static void addMinimum(const FunctionDecl *Kernel, const Blocks &Declared,
                       unsigned Resident, Rewrite &R) {
  Source &Text = R.C.Text;
  R.step(Kernel->getLocation(), Kernel);
  for (const FunctionDecl *Each : writtenAs(Kernel)->redecls()) {
    const auto *Own = Each->getAttr<CUDALaunchBoundsAttr>();
    if (!Own || Own->isInherited())
      continue;
    Span Bound = R.span(Own->getMaxThreads());
    if (R.refused())
      return;
    if (Text.words({Bound.File, 0, Bound.Begin}).take_back(2).front().Text !=
            "__launch_bounds__" ||
        Text.wordAt(Bound.File, Bound.End).Text != ")" ||
        Text.wordsThroughMacros(Bound).contains(","))
      return R.refuse("a macro spells its launch bounds");
    StringRef Spelled = Text.text(Bound);
    if (llvm::all_of(Spelled, llvm::isDigit))
      R.insertAfter(Bound, format(", {0}", Resident / Declared.Threads));
    else
      R.replace(Bound,
                format(Text.words(Bound).size() == 1 && !Text.isMacro(Spelled)
                           ? "{0}, {1} / {0}"
                           : "{0}, {1} / ({0})",
                       Spelled, Resident));
  }
}

/// Whether a build with -rdc leaves \p Kernel a call. The link fails if the
/// callee then has more registers than the cap.
static bool mayKeepCall(const FunctionDecl *Kernel, const Program &P) {
  return llvm::any_of(P.reachableFrom(Kernel), [&](const FunctionDecl *F) {
    return P.isOwn(F) && (F->hasAttr<NoInlineAttr>() || P.isRecursive(F) ||
                          P.body(F).HasIndirectCall ||
                          (!F->hasBody() && F->isUserProvided()));
  });
}

void offerMoreBlocks(const FunctionDecl *Kernel, CheckContext &C) {
  // The threads that fit at each step of the registers, from 168 down to 40.
  constexpr unsigned Steps[] = {384,  512,  640,  768, 896,
                                1024, 1152, 1280, 1536};
  constexpr unsigned MostBlocks = 16;
  auto Declared = declaredBlocks(Kernel, C.P);
  if (C.Traits.Relocatable || mayKeepCall(Kernel, C.P) ||
      needsResidentGrid(Kernel, C.P) ||
      (Declared
           ? Kernel->getAttr<CUDALaunchBoundsAttr>()->getMinBlocks() != nullptr
           : hasRegisterLimit(Kernel, C.Text)))
    return;
  Finding &Found =
      C.report(Kernel->getLocation(), Kernel, Symptom::Occupancy,
               format("kernel '{0}' may do better with a minimum of blocks",
                      nameOf(Kernel)));
  auto Offer = [&](Rewrite R, unsigned Cap) {
    R.declare(LowersRegisterCap);
    R.capRegisters(Cap);
    R.claim(Kernel);
    C.offer(Found, std::move(R));
  };

  bool Varies = Declared && Declared->VariesWithBuild;
  unsigned Threads = 0, LastCap = 255;
  for (const FunctionDecl *Instance : C.P.instantiations(Kernel))
    Threads = std::max(Threads, likelyThreads(Instance, C.P));
  unsigned Most = residentThreads(std::to_string(C.Traits.OldestArch));
  for (unsigned Resident : Steps) {
    unsigned Count = Threads == 0 ? 0 : Resident / Threads;
    unsigned Cap = Varies ? registerLimit(Resident, 1)
                   : Count == 0 || Count > MostBlocks
                       ? LastCap
                       : registerLimit(Threads, Count);
    if (Resident > Most || std::exchange(LastCap, Cap) == Cap)
      continue;
    Rewrite R(
        C,
        format("ask for {0} on a multiprocessor",
               Varies ? counted(Resident, "thread") : counted(Count, "block")),
        RankTrade, AllowTuning);
    if (Declared)
      addMinimum(Kernel, *Declared, Varies ? Resident : Count * Threads, R);
    else
      boundBlocks(Kernel, {.Threads = Threads, .MinBlocks = Count}, R);
    if (R.refused())
      break;
    Offer(std::move(R), Cap);
  }
  if (Declared)
    return;
  // These caps leave room for any block, so they need no second kernel and go
  // first.
  const unsigned ForAnyBlock = registerLimit(MaxBlockSize, 1);
  constexpr unsigned FirstWithMaxnreg = 12040;
  for (unsigned Resident : Steps) {
    unsigned Cap = registerLimit(Resident, 1);
    if (Resident > Most || Cap > ForAnyBlock ||
        (Cap < ForAnyBlock && C.Traits.ToolkitVersion < FirstWithMaxnreg))
      continue;
    std::string Limit = Cap == ForAnyBlock
                            ? format("__launch_bounds__({0}, 1)", MaxBlockSize)
                            : format("__maxnreg__({0})", Cap);
    Rewrite R(C, "add " + Limit, RankTrade - 1, AllowTuning);
    addAttribute(Kernel, Limit, R);
    Offer(std::move(R), Cap);
  }
}

} // namespace regfix
