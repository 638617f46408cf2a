//===- Module.h - The checks as a clang-tidy module -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These functions register the checks and nvcc's dialect with clang-tidy.

#ifndef REGFIX_TIDY_MODULE_H
#define REGFIX_TIDY_MODULE_H

namespace regfix {

/// Adds the checks that need no measurement to this process's clang-tidy.
void registerTidyModule();

/// Makes every parse of a translated command in this process follow nvcc: its
/// macros, and no errors for what it accepts.
void registerNvccDialect();

} // namespace regfix

#endif // REGFIX_TIDY_MODULE_H
