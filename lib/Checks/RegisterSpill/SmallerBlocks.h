//===- SmallerBlocks.h - A kernel that takes any block size ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This fix lowers a kernel's block size, to give each thread more registers.

#ifndef REGFIX_LIB_CHECKS_REGISTERSPILL_SMALLERBLOCKS_H
#define REGFIX_LIB_CHECKS_REGISTERSPILL_SMALLERBLOCKS_H

#include "../CheckContext.h"

namespace regfix {

/// Offers to lower the constant that is both the launch bound of \p Kernel and
/// the size of its blocks, where the same threads then do the same work.
void offerSmallerBlocks(Finding &Found, const FunctionDecl *Kernel,
                        CheckContext &C);

} // namespace regfix

#endif // REGFIX_LIB_CHECKS_REGISTERSPILL_SMALLERBLOCKS_H
