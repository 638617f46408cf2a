//===- RewriteContext.h - The code that a rewrite edits -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// RewriteContext bundles the parse and the build settings that a rewrite reads.

#ifndef REGFIX_REWRITE_REWRITECONTEXT_H
#define REGFIX_REWRITE_REWRITECONTEXT_H

#include "regfix/Analysis/Program.h"
#include "regfix/View/View.h"

namespace regfix {

struct RewriteContext {
  RewriteContext(const Program &P, const BuildTraits &Traits)
      : P(P), AST(P.context()), Text(P.source()), Traits(Traits) {}

  /// Whether a file, the command line or a system header defines \p Word as a
  /// macro, so that new code cannot use it as a name.
  bool isDefined(StringRef Word) const {
    return Text.isMacro(Word) || Text.isTested(Word) ||
           AST.Idents.get(Word).hadMacroDefinition();
  }

  const Program &P;
  ASTContext &AST;
  Source &Text;
  const BuildTraits &Traits;
};

} // namespace regfix

#endif // REGFIX_REWRITE_REWRITECONTEXT_H
