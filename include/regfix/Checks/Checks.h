//===- Checks.h - The registry of checks ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This file lists the checks and their options, and runs them on one parse.

#ifndef REGFIX_CHECKS_CHECKS_H
#define REGFIX_CHECKS_CHECKS_H

#include "regfix/View/View.h"
#include <map>

namespace clang {
class ASTContext;
} // namespace clang

namespace regfix {

class CheckContext;
class Source;
struct PreprocessorLog;

struct OptionInfo {
  StringRef Name;
  StringRef Default;
  bool IsNumber = true;
};

struct CheckInfo {
  StringRef Name;
  StringRef Summary;
  /// Why it matters and what to do, in a sentence or two.
  StringRef Help;
  /// Null for the check that only a measurement can raise.
  void (*Run)(CheckContext &) = nullptr;
  std::vector<OptionInfo> Options;
  CheckTraits Traits;
  /// What all of its fixes declare, as in Fix::Traits.
  unsigned FixTraits = 0;
};

ArrayRef<CheckInfo> allChecks();

/// The checks to run, and their options as in .clang-tidy.
struct CheckSettings {
  std::set<std::string> Enabled;
  /// By "check.Option".
  std::map<std::string, std::string> Options;

  /// The option's default where it is not set.
  StringRef text(StringRef Check, StringRef Option) const;
  unsigned number(StringRef Check, StringRef Option) const;
  /// Fails on an unknown option, or on a number that is none.
  Error validate() const;
  std::string key() const;
};

/// Runs the enabled checks. \p Errors are those that Clang could not get past.
/// Fails on code that is nested deeper than the analyses can follow.
Expected<View> analyse(clang::ASTContext &Context, Source &Text,
                       const PreprocessorLog &Log,
                       const CheckSettings &Settings, const BuildTraits &Traits,
                       std::vector<Note> Errors);

} // namespace regfix

#endif // REGFIX_CHECKS_CHECKS_H
