//===- Constructs.h - The code that analyses understand -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This file lists the kinds of AST node that the analyses understand.

#ifndef REGFIX_ANALYSIS_CONSTRUCTS_H
#define REGFIX_ANALYSIS_CONSTRUCTS_H

#include "regfix/Analysis/Program.h"

namespace regfix {

/// Whether \p S only computes a value, assigns, or calls. What it assigns to,
/// what it calls, and its operands are not looked at.
bool isOrdinaryExpression(const Stmt *S);

/// Whether \p S is a block, a declaration, a branch, a loop or a direct jump.
bool isOrdinaryStatement(const Stmt *S);

/// Whether \p S evaluates each of its operands, exactly once.
bool evaluatesAllOperands(const Stmt *S);

/// Whether \p S is `?:`, `&&` or `||`.
bool hasOptionalOperand(const Stmt *S);

/// Whether \p S asks for the name of the function that it stands in, be it in a
/// default argument.
bool readsFunctionName(const Stmt *S);
/// The same for all of \p F in any build, apart from its assertions.
bool usesOwnName(const FunctionDecl *F, const Program &P);

/// The first node of \p S that may pass control in a way that Clang's CFG does
/// not show, or that is not known not to; null if there is none.
const Stmt *unknownControlFlow(const Stmt *S);
/// Whether \p S itself, apart from what it holds, is no such node.
bool hasKnownControlFlow(const Stmt *S);

} // namespace regfix

#endif // REGFIX_ANALYSIS_CONSTRUCTS_H
