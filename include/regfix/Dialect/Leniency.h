//===- Leniency.h - What nvcc lets pass -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_DIALECT_LENIENCY_H
#define REGFIX_DIALECT_LENIENCY_H

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"

namespace regfix {

/// Answers nvcc's traits of lambdas. It has to be among the parse's consumers.
std::unique_ptr<clang::ASTConsumer> answerLambdaTraits();

/// Whether nvcc accepts what Clang reports as the error \p Id, and the AST is
/// whole all the same.
bool isAcceptedByNvcc(unsigned Id);

/// Call it for each error that isAcceptedByNvcc(), as it is reported.
void recoverFrom(const clang::Diagnostic &Error, clang::CompilerInstance &CI);

} // namespace regfix

#endif // REGFIX_DIALECT_LENIENCY_H
