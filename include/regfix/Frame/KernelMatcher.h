//===- KernelMatcher.h - Joins Clang's kernels to nvcc's ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Clang and nvcc may mangle a kernel differently, so this pairs their names.

#ifndef REGFIX_FRAME_KERNELMATCHER_H
#define REGFIX_FRAME_KERNELMATCHER_H

#include "regfix/Core/Kernel.h"
#include "regfix/View/View.h"
#include "llvm/ADT/StringMap.h"

namespace regfix {

/// The two compilers mangle most kernels alike, but not those that are static,
/// in an unnamed namespace or instantiated for a lambda. Such a kernel is taken
/// for each one of its name that Clang knows.
class KernelMatcher {
public:
  KernelMatcher(const Kernels &Measured, const Views &Parsed);

  /// The measured kernels that Clang's \p Symbols stand for.
  KernelIds match(const std::set<std::string> &Symbols) const;

private:
  llvm::StringMap<KernelIds> BySymbol;
};

} // namespace regfix

#endif // REGFIX_FRAME_KERNELMATCHER_H
