//===- PreprocessorLog.h - What each #if decided --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This file records which #if branches a parse took and which reserved macros
// it tested, since the AST keeps no trace of either.

#ifndef REGFIX_SOURCETEXT_PREPROCESSORLOG_H
#define REGFIX_SOURCETEXT_PREPROCESSORLOG_H

#include "clang/Lex/Preprocessor.h"
#include <memory>

namespace regfix {

/// Of code outside system headers.
struct PreprocessorLog {
  /// The log that \p PP fills from now on.
  static std::shared_ptr<const PreprocessorLog>
  attachTo(clang::Preprocessor &PP);

  struct Condition {
    /// That of the word `if`, `elif`, `ifdef` and so on.
    clang::SourceLocation Directive;
    bool Holds = false;
  };
  struct MacroUse {
    clang::SourceLocation Where;
    llvm::StringRef Name;
    /// Its value counts, not just whether it is defined.
    bool IsExpanded = false;
  };

  clang::Preprocessor &PP;
  std::vector<clang::SourceRange> Skipped;
  std::vector<Condition> Conditions;
  /// The macros that start with "__" in conditions, and __CUDA_ARCH__ anywhere.
  std::vector<MacroUse> ReservedMacros;
};

} // namespace regfix

#endif // REGFIX_SOURCETEXT_PREPROCESSORLOG_H
