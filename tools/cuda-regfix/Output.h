//===- Output.h - What cuda-regfix prints ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This prints a report in the format that the command line asks for.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_OUTPUT_H
#define REGFIX_TOOLS_CUDA_REGFIX_OUTPUT_H

#include "CommandLine.h"

namespace regfix {

/// Prints \p All as \p Flags ask. What would spoil a machine-readable standard
/// output goes to standard error.
void printReport(Results &All, const CommandLine &Flags);

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_OUTPUT_H
