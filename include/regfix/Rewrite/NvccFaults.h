//===- NvccFaults.h - Where nvcc crashes or deviates-----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A trial shows a crash only in the build that it is given, and Clang does not
// show where nvcc reads a program in its own way.

#ifndef REGFIX_REWRITE_NVCCFAULTS_H
#define REGFIX_REWRITE_NVCCFAULTS_H

#include "regfix/Rewrite/Rewrite.h"

namespace regfix {

/// Refuses if nvcc may crash where \p In passes the address of an object of
/// type \p T, which its caller holds, to __isLocal().
void requireWorkingIsLocal(QualType T, const FunctionDecl *In, Rewrite &R);

/// Whether \p F could mean something else as a template, where nvcc also finds
/// the operators that are declared further down.
bool mayFindLaterOperator(const FunctionDecl *F, const Program &P);

} // namespace regfix

#endif // REGFIX_REWRITE_NVCCFAULTS_H
