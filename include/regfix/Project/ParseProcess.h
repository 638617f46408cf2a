//===- ParseProcess.h - The program as its own parser ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Each parse runs in a child process, and this is that child's entry point.

#ifndef REGFIX_PROJECT_PARSEPROCESS_H
#define REGFIX_PROJECT_PARSEPROCESS_H

#include "regfix/Core/Support.h"

namespace regfix {

/// The program starts itself with this flag and a folder, for each parse.
constexpr StringRef ParseFlag = "--internal-parse";

/// Answers the request in \p Folder, and returns the exit status.
int answerParseRequest(StringRef Folder);

} // namespace regfix

#endif // REGFIX_PROJECT_PARSEPROCESS_H
