//===- Directives.cpp - The files that directives name --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "regfix/Sources/Directives.h"
#include "clang/Basic/TokenKinds.h"
#include "clang/Lex/DependencyDirectivesScanner.h"

using namespace clang;

namespace regfix {

Strings quotedInDirectives(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  // The scanner reads up to a null character.
  std::string Terminated = Text.str();
  llvm::SmallVector<dependency_directives_scan::Token> Tokens;
  llvm::SmallVector<dependency_directives_scan::Directive> Directives;
  scanSourceForDependencyDirectives(Terminated, Tokens, Directives);
  Strings Names;
  for (const dependency_directives_scan::Token &T : Tokens) {
    if (!T.isOneOf(tok::header_name, tok::string_literal, tok::less))
      continue;
    StringRef Rest = Text.substr(T.Offset + 1).split('\n').first;
    size_t End = Rest.find_first_of("\">");
    if (End != 0 && End != StringRef::npos)
      Names.push_back(Rest.take_front(End).str());
  }
  return Names;
}

} // namespace regfix
