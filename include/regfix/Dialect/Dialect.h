//===- Dialect.h - Makes Clang read code as nvcc does ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These hooks make Clang parse a file as nvcc does: with nvcc's macros, and
// without the errors for code that nvcc accepts.

#ifndef REGFIX_DIALECT_DIALECT_H
#define REGFIX_DIALECT_DIALECT_H

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

namespace regfix {

/// Shows the project's files the macros of nvcc and GCC, and the system's
/// headers those of Clang, which they need in order to parse. The command
/// line gives the former, after NvccMacroPrefix.
void imitateNvcc(clang::Preprocessor &PP);

/// Answers nvcc's traits of lambdas. It has to be among the parse's consumers.
std::unique_ptr<clang::ASTConsumer> answerLambdaTraits();

/// Gives a function the `__host__` and `__device__` of all its declarations, as
/// nvcc does. It has to be among the parse's consumers too.
std::unique_ptr<clang::ASTConsumer> mergeExecutionSpaces();

/// Whether nvcc accepts what Clang reports as \p Error, and the AST is
/// whole all the same.
bool isAcceptedByNvcc(const clang::Diagnostic &Error);

/// Call it for each error that isAcceptedByNvcc(), as it is reported.
void recoverFrom(const clang::Diagnostic &Error, clang::CompilerInstance &CI);

} // namespace regfix

#endif // REGFIX_DIALECT_DIALECT_H
