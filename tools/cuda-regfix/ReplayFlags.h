//===- ReplayFlags.h - The flags of --replay and --isolate ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_TOOLS_CUDA_REGFIX_REPLAYFLAGS_H
#define REGFIX_TOOLS_CUDA_REGFIX_REPLAYFLAGS_H

#include "CommandLine.h"

#include "llvm/Support/CommandLine.h"

namespace regfix {

llvm::cl::OptionCategory &replayCategory();

/// Adds the flags to \p To, which has all others already.
Error applyReplayFlags(CommandLine &To);

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_REPLAYFLAGS_H
