//===- NvccOptions.h - nvcc's option syntax -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This knows the long and short names of nvcc's options, and which take values.

#ifndef REGFIX_LIB_COMMAND_NVCCOPTIONS_H
#define REGFIX_LIB_COMMAND_NVCCOPTIONS_H

#include "regfix/Command/NvccCommand.h"

namespace regfix {

/// An option under its short name, or an unknown argument as it was written.
struct NvccOption {
  std::string Name;
  std::string Value;
};

/// Splits \p Arguments into options. Options files are expanded, and an option
/// with a comma-separated list gives one result for each item.
Expected<std::vector<NvccOption>>
splitNvccOptions(ArrayRef<std::string> Arguments, StringRef Directory);

} // namespace regfix

#endif // REGFIX_LIB_COMMAND_NVCCOPTIONS_H
