//===- PtxAccesses.h - Follows a kernel's addresses to their roots --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This finds the parameters and variables through which a kernel uses memory.

#ifndef REGFIX_LIB_FRAME_PTXACCESSES_H
#define REGFIX_LIB_FRAME_PTXACCESSES_H

#include "regfix/Core/Support.h"
#include "regfix/Protocol/Access.h"
#include "llvm/ADT/StringMap.h"

namespace regfix {

/// \p Functions are the texts of \p Kernel and of all that it calls, without
/// comments. \p Variables says of each variable of the module whether the
/// program can see it. An address whose origin is not understood may be any.
std::vector<MemoryAccess> findAccesses(StringRef Kernel,
                                       ArrayRef<StringRef> Functions,
                                       const llvm::StringMap<bool> &Variables);

} // namespace regfix

#endif // REGFIX_LIB_FRAME_PTXACCESSES_H
