//===- LambdaBlocks.h - The blocks that run a lambda ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A lambda that the host hands to a launcher cannot be told its block size. The
// launch bounds of the launcher's kernel say it, or a framework's policy does.

#ifndef REGFIX_REWRITE_LAMBDABLOCKS_H
#define REGFIX_REWRITE_LAMBDABLOCKS_H

#include "regfix/Rewrite/Rewrite.h"

namespace regfix {

/// Whether \p F is the body of a lambda that host code makes for a kernel.
bool isLaunchedLambda(const FunctionDecl *F);

/// The most threads in a block of \p Kernel, which runs \p Lambda. Unless that
/// is the same in every build, or the launcher's call can say so, \p R refuses.
unsigned requireLambdaBlocks(const FunctionDecl *Lambda,
                             const FunctionDecl *Kernel, Rewrite &R);

} // namespace regfix

#endif // REGFIX_REWRITE_LAMBDABLOCKS_H
