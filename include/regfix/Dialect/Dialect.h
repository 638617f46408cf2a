//===- Dialect.h - Makes Clang read code as nvcc does ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_DIALECT_DIALECT_H
#define REGFIX_DIALECT_DIALECT_H

#include "clang/Lex/Preprocessor.h"

namespace regfix {

/// Shows the project's files the macros of nvcc and GCC, and the system's
/// headers those of Clang, which they need in order to parse. The command
/// line gives the former, after NvccMacroPrefix.
void imitateNvcc(clang::Preprocessor &PP);

} // namespace regfix

#endif // REGFIX_DIALECT_DIALECT_H
