//===- Rejection.h - An error that is an answer ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This error tells code that does not compile from a compiler that did not run.

#ifndef REGFIX_CORE_REJECTION_H
#define REGFIX_CORE_REJECTION_H

#include "regfix/Core/Support.h"

namespace regfix {

/// A compiler ran to its end and found fault with the code. That says something
/// of the code, where any other error says that the job was not done.
class CodeRejected : public llvm::ErrorInfo<CodeRejected, llvm::StringError> {
public:
  explicit CodeRejected(const Twine &Message)
      : ErrorInfo(Message, llvm::inconvertibleErrorCode()) {}

  static inline char ID; // NOLINT(readability-identifier-naming)
};

template <typename... Args>
Error reject(const char *Pattern, Args &&...Values) {
  return llvm::make_error<CodeRejected>(
      regfix::format(Pattern, std::forward<Args>(Values)...));
}

} // namespace regfix

#endif // REGFIX_CORE_REJECTION_H
