//===- SelectHelpers.h - The helpers that select chains call --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_CHECKS_SELECTHELPERS_H
#define REGFIX_LIB_CHECKS_SELECTHELPERS_H

#include "DynamicIndex.h"

namespace regfix {

enum class Operation : uint8_t { Select, Store, Update, Swap, Apply };
/// The order of the parameter lists in SelectHelpers.cpp.
enum class Shape : uint8_t { Array, StdArray, Pointer, Matrix };

/// Makes \p R define the helper ahead of \p User, and returns its name.
std::string needSelectHelper(Operation What, Shape Of, Technique How,
                             const FunctionDecl *User, Rewrite &R);

} // namespace regfix

#endif // REGFIX_LIB_CHECKS_SELECTHELPERS_H
