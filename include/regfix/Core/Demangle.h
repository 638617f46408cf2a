//===- Demangle.h - Readable names for nvcc's symbols ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This turns the mangled symbol of a kernel or variable into a readable name.

#ifndef REGFIX_CORE_DEMANGLE_H
#define REGFIX_CORE_DEMANGLE_H

#include "regfix/Core/Support.h"

namespace regfix {

struct Demangled {
  /// "ns::f<int>" and "f".
  std::string Name, BaseName;
};

/// A symbol that is not mangled is its own name.
Demangled demangleSymbol(StringRef Symbol);

/// Added to a kernel's name, it names the fast kernel beside it.
constexpr StringRef FastKernelSuffix = "_regfix_fast";
/// For the symbol of a fast kernel, that of its original; else \p Symbol.
std::string originalSymbol(StringRef Symbol);

} // namespace regfix

#endif // REGFIX_CORE_DEMANGLE_H
