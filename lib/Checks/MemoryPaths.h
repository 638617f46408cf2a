//===- MemoryPaths.h - The pointers through which a kernel works ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This file lists the pointers through which a kernel reaches memory, and
// decides which of them may be __restrict__.

#ifndef REGFIX_LIB_CHECKS_MEMORYPATHS_H
#define REGFIX_LIB_CHECKS_MEMORYPATHS_H

#include "CheckContext.h"
#include "regfix/Analysis/PointerOrigin.h"

namespace regfix {

/// A pointer through which a kernel reaches memory.
struct MemoryPath {
  std::string Name;
  Origins From;
  bool MayWrite = true;
  /// Null unless it is one of the kernel's parameters.
  const ParmVarDecl *Parameter = nullptr;
};

/// Whether nothing can be written through a \p T without a cast.
bool pointsToConst(QualType T);
/// Whether this use of a pointer, an lvalue, only loads values through it.
bool isOnlyLoadedFrom(const Site &Pointer, const Program &P);

/// Adds what \p Kernel reaches other than through the variables \p Listed.
void addMemoryPaths(const FunctionDecl *Kernel,
                    ArrayRef<const VarDecl *> Listed, Rewrite &R,
                    std::vector<MemoryPath> &All);

/// Why \p Path, one of \p All, may not be __restrict__; empty if that is
/// proved, or if the option value \p NoAlias vouches for it.
std::string whyNotRestrict(const MemoryPath &Path, ArrayRef<MemoryPath> All,
                           const FunctionDecl *Kernel, StringRef NoAlias,
                           Rewrite &R);

} // namespace regfix

#endif // REGFIX_LIB_CHECKS_MEMORYPATHS_H
