//===- SharedRun.h - One analysis for all checks of a parse ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// SharedRun runs all enabled checks once for each parse of clang-tidy.

#ifndef REGFIX_LIB_TIDY_SHAREDRUN_H
#define REGFIX_LIB_TIDY_SHAREDRUN_H

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "regfix/Checks/Checks.h"
#include "regfix/SourceText/PreprocessorLog.h"
#include "regfix/SourceText/Source.h"

namespace regfix {

/// clang-tidy makes an object for each check, but ours share a call graph, and
/// their fixes have to be chosen together.
class SharedRun {
public:
  /// The run of the parse that \p PP belongs to.
  static std::shared_ptr<SharedRun> of(Preprocessor &PP,
                                       tidy::ClangTidyContext &Tidy);

  SharedRun(Preprocessor &PP, tidy::ClangTidyContext &Tidy)
      : PP(PP), Tidy(Tidy), Log(PreprocessorLog::attachTo(PP)) {}

  /// The first call runs all checks that joined and reports their findings.
  void finish(ASTContext &Context);

  CheckSettings Settings;
  unsigned Allowed = AllowNothing;

private:
  bool isSilenced(StringRef Check, SourceLocation Loc);

  Preprocessor &PP;
  tidy::ClangTidyContext &Tidy;
  std::shared_ptr<const PreprocessorLog> Log;
  std::vector<SourceLocation> Errors;
  tidy::NoLintDirectiveHandler NoLint;
  bool Finished = false;
};

} // namespace regfix

#endif // REGFIX_LIB_TIDY_SHAREDRUN_H
