//===- CrossFileEdits.cpp - The parts of a fix that lie in other files ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CrossFileEdits.h"
#include "regfix/Frame/FindingCosts.h"

using namespace llvm;

namespace regfix {

/// Whether the frame of a kernel of \p Found could, in registers, make its
/// largest block too large.
static bool mayOutgrowBlock(const Finding &Found, const Kernels &Measured) {
  return any_of(Measured, [&](const Kernel &K) {
    // Each word takes a register, and about one more while it is selected.
    unsigned Most = std::min(255U, K.Cost.Registers + (K.Cost.Frame / 2));
    return Found.Kernels.contains(K.Id) &&
           largestBlock(Most) < largestBlock(K.Cost.Registers);
  });
}

void completeAcrossFiles(FileAnalysis &Analysed, Unit &U, Project &Files,
                         const Patch &Sources) {
  Router Launches(U, Files, Sources);
  for (Finding &Found : Analysed.Findings)
    erase_if(Found.Fixes, [&](Fix &Change) {
      if (Change.has(AllowsMoreRegisters) &&
          !mayOutgrowBlock(Found, Analysed.Measured))
        return true;
      if (Change.FastKernels.empty() && Change.BundledEntries.empty())
        return false;
      // Other files are parsed only for a fix that will be tried.
      if (!triesFixes(Files.Options.Mode) ||
          (isMeasured(Files.Options.Mode) && !Change.has(NeedsTiming) &&
           !measuredCost(Found, Analysed.Measured)))
        return true;
      std::string Refusal =
          toString(Change.FastKernels.empty()
                       ? defineBundledEntries(Change, Files, Sources)
                       : Launches.complete(Change));
      if (Found.Refusal.empty())
        Found.Refusal = Refusal;
      return !Refusal.empty();
    });
}

} // namespace regfix
