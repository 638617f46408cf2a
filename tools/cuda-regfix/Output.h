//===- Output.h - What cuda-regfix prints ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This prints a report in the format that the command line asks for.

#ifndef REGFIX_TOOLS_CUDA_REGFIX_OUTPUT_H
#define REGFIX_TOOLS_CUDA_REGFIX_OUTPUT_H

#include "CommandLine.h"
#include "regfix/Report/Compare.h"

namespace regfix {

/// Prints \p Result as \p Flags ask, with a table against \p Earlier. What
/// would spoil a machine-readable standard output goes to standard error.
void printReport(const Report &Result, const CommandLine &Flags,
                 const std::optional<KernelTable> &Earlier);

} // namespace regfix

#endif // REGFIX_TOOLS_CUDA_REGFIX_OUTPUT_H
