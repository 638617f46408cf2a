//===- ScaleFlags.h - The flags for large projects ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_TOOLS_CUDA_REGFIX_SCALEFLAGS_H
#define REGFIX_TOOLS_CUDA_REGFIX_SCALEFLAGS_H

#include "CommandLine.h"
#include "llvm/Support/CommandLine.h"

namespace regfix {

llvm::cl::OptionCategory &scaleCategory();

/// Whether --since was given.
bool looksAtChanges();

/// Adds the flags to \p To, which has all others already.
Error applyScaleFlags(CommandLine &To);

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_SCALEFLAGS_H
