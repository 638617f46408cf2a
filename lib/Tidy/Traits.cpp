//===- Traits.cpp - What a parse says of the build ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Traits.h"
#include "regfix/Core/Kernel.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace regfix {

/// 0 where the macro is not a plain number.
static unsigned valueOf(Preprocessor &PP, StringRef Macro) {
  const MacroInfo *Info = PP.getMacroInfo(PP.getIdentifierInfo(Macro));
  unsigned Value = 0;
  if (Info && Info->getNumTokens() == 1)
    llvm::to_integer(PP.getSpelling(Info->getReplacementToken(0)), Value);
  return Value;
}

BuildTraits traitsOf(Preprocessor &PP) {
  BuildTraits Traits{.OldestArch = valueOf(PP, "__REGFIX_OLDEST_ARCH__"),
                     .ToolkitVersion =
                         1000 * valueOf(PP, "__CUDACC_VER_MAJOR__") +
                         10 * valueOf(PP, "__CUDACC_VER_MINOR__"),
                     .Relocatable = PP.isMacroDefined("__CUDACC_RDC__") ||
                                    PP.getLangOpts().GPURelocatableDeviceCode,
                     .DeviceDebug = PP.isMacroDefined("__CUDACC_DEBUG__"),
                     .FastMath = PP.isMacroDefined("__REGFIX_FAST_MATH__") ||
                                 PP.getLangOpts().FastMath};
  if (Traits.ToolkitVersion == 0)
    Traits.ToolkitVersion = valueOf(PP, "CUDART_VERSION");
  if (Traits.OldestArch == 0 && PP.getLangOpts().CUDAIsDevice)
    Traits.OldestArch =
        architectureNumber(PP.getTargetInfo().getTargetOpts().CPU);
  // A host pass names no GPU, so assume the oldest that the toolkit builds for.
  if (Traits.OldestArch == 0)
    Traits.OldestArch = Traits.ToolkitVersion >= 13000 ? 75 : 50;
  return Traits;
}

} // namespace regfix
