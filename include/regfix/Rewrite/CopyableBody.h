//===- CopyableBody.h - Whether a body may exist twice --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A fast kernel turns functions into templates, with one instantiation for each
// kernel. These tests say whether a program could notice that.

#ifndef REGFIX_REWRITE_COPYABLEBODY_H
#define REGFIX_REWRITE_COPYABLEBODY_H

#include "regfix/Rewrite/Rewrite.h"

namespace regfix {

/// Refuses if code of \p F could mean something else in a template or a generic
/// lambda, where nvcc also sees what is declared further down.
void requireSameAsTemplate(const FunctionDecl *F, Rewrite &R);

/// Refuses unless \p F means the same with one more template parameter.
void requireCopyableBody(const FunctionDecl *F, Rewrite &R);

/// Whether \p F can reach a static variable that each instantiation of a
/// template has for itself.
bool reachesStaticOfTemplate(const FunctionDecl *F, const Program &P);

} // namespace regfix

#endif // REGFIX_REWRITE_COPYABLEBODY_H
