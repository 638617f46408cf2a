//===- NvccFaults.h - Where nvcc crashes ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A trial shows a crash only in the build that it is given.

#ifndef REGFIX_REWRITE_NVCCFAULTS_H
#define REGFIX_REWRITE_NVCCFAULTS_H

#include "regfix/Rewrite/Rewrite.h"

namespace regfix {

/// Refuses if nvcc may crash where \p In passes the address of an object of
/// type \p T, which its caller holds, to __isLocal().
void requireWorkingIsLocal(QualType T, const FunctionDecl *In, Rewrite &R);

} // namespace regfix

#endif // REGFIX_REWRITE_NVCCFAULTS_H
