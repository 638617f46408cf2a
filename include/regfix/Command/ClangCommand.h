//===- ClangCommand.h - An nvcc command for Clang -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_COMMAND_CLANGCOMMAND_H
#define REGFIX_COMMAND_CLANGCOMMAND_H

#include "regfix/Command/Toolchain.h"
#include "regfix/Core/View.h"

namespace regfix {

/// The folder with the compatibility headers and Clang's own headers, found
/// relative to the running program.
std::string resourceDirectory();

/// The command, compiler and file included, with which Clang parses what nvcc
/// compiles for \p Arch; for the host when \p Arch is null.
Strings clangCommand(const NvccCommand &Command, const Toolchain &Tools,
                     const Architecture *Arch);

BuildTraits buildTraits(const NvccCommand &Command, const Toolchain &Tools);

} // namespace regfix

#endif // REGFIX_COMMAND_CLANGCOMMAND_H
