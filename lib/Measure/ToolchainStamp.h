//===- ToolchainStamp.h - What tells two toolchains apart -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// No list of environment variables is complete, and a wrapper may read its own.
// So the compilers are asked what they would do, and the cache goes by that.

#ifndef REGFIX_LIB_MEASURE_TOOLCHAINSTAMP_H
#define REGFIX_LIB_MEASURE_TOOLCHAINSTAMP_H

#include "regfix/Command/Toolchain.h"

namespace regfix {

/// Adds the programs and the flags that \p DryRun shows to the stamp of \p To,
/// and its host compiler as below. nvcc printed it in the folder \p Scratch.
Error stampDryRun(StringRef DryRun, StringRef Scratch, unsigned TimeoutSeconds,
                  Toolchain &To);

/// Adds the program \p Compiler, its macros and its include path to \p To.
Error stampHostCompiler(const std::string &Compiler, StringRef Scratch,
                        unsigned TimeoutSeconds, Toolchain &To);

} // namespace regfix

#endif // REGFIX_LIB_MEASURE_TOOLCHAINSTAMP_H
