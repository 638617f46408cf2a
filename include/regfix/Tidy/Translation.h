//===- Translation.h - nvcc's commands for Clang tools --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These functions turn the nvcc commands of a compilation database into Clang
// commands, which clang-tidy and clangd can run.

#ifndef REGFIX_TIDY_TRANSLATION_H
#define REGFIX_TIDY_TRANSLATION_H

#include "regfix/Command/Database.h"
#include "clang/Tooling/CompilationDatabase.h"

namespace regfix {

/// Writes a compile_commands.json into \p Directory, with a Clang command for
/// each CUDA file of \p Project. \p Nvcc, if given, names another toolkit.
Error exportDatabase(const Database &Project, StringRef Nvcc,
                     StringRef Directory);

/// \p Original with its nvcc commands translated; other commands pass as they
/// are. So does one that cannot be translated, with the reason on stderr.
std::unique_ptr<clang::tooling::CompilationDatabase> translateNvccCommands(
    std::unique_ptr<clang::tooling::CompilationDatabase> Original);

} // namespace regfix

#endif // REGFIX_TIDY_TRANSLATION_H
