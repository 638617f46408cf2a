//===- ClangCommand.h - An nvcc command for Clang -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This turns an nvcc command into a Clang command that sees the same code.

#ifndef REGFIX_COMMAND_CLANGCOMMAND_H
#define REGFIX_COMMAND_CLANGCOMMAND_H

#include "regfix/Command/Toolchain.h"
#include "regfix/View/View.h"

namespace regfix {

/// The folder with the compatibility headers and Clang's own headers, found
/// relative to the running program.
std::string resourceDirectory();

/// The command, compiler and file included, with which Clang parses what nvcc
/// compiles for \p Arch; for the host when \p Arch is null. \p Predefined
/// are the macros of nvcc's preprocessor, as NAME=VALUE; where they are not
/// known, those that follow from the command stand in.
Strings clangCommand(const NvccCommand &Command, const Toolchain &Tools,
                     const Architecture *Arch,
                     ArrayRef<std::string> Predefined = {});

/// The same for a file that is no CUDA.
Strings clangHostCommand(const NvccCommand &Command);

BuildTraits buildTraits(const NvccCommand &Command, const Toolchain &Tools);

} // namespace regfix

#endif // REGFIX_COMMAND_CLANGCOMMAND_H
