//===- Parser.h - Runs Clang and the checks on one file -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This runs Clang and the enabled checks on one configuration of one file.

#ifndef REGFIX_LIB_PROJECT_PARSER_H
#define REGFIX_LIB_PROJECT_PARSER_H

#include "regfix/Checks/Checks.h"

namespace regfix {

struct ParseRequest {
  struct Entry {
    std::string Key, Value;
  };

  /// The Clang command.
  Strings Arguments;
  /// The text to read in place of each of these paths.
  std::vector<Entry> Edited;
  std::set<std::string> Checks;
  std::vector<Entry> Options;
  BuildTraits Traits;
};

struct Parsed {
  View Result;
  /// Every file that Clang read.
  Strings Inputs;
};

/// Errors in the code end up in the view. It is CodeRejected only if there is
/// no AST at all.
Expected<Parsed> parseFile(const ParseRequest &Request);

/// The same in a process of its own, so that running out of memory or of stack
/// fails this file alone.
Expected<Parsed> parseInChild(const ParseRequest &Request,
                              unsigned TimeoutSeconds);

} // namespace regfix

#endif // REGFIX_LIB_PROJECT_PARSER_H
