//===- Definitions.h - What gives a variable its value --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This analysis lists the expressions from which a local variable or parameter
// can get its value, without regard to control flow.

#ifndef REGFIX_ANALYSIS_DEFINITIONS_H
#define REGFIX_ANALYSIS_DEFINITIONS_H

#include "regfix/Analysis/Fact.h"
#include "regfix/Analysis/Uses.h"

namespace regfix {

/// A value that a variable gets.
struct Definition : Site {
  /// For an argument, its call.
  const Call *Passing = nullptr;
  /// For an assignment, its left side. That may be a part of the variable, or
  /// lead to it through a pointer.
  const Expr *Target = nullptr;
};

/// The initialiser of \p V or, for a parameter, the argument of each call in
/// the AST, whatever happens to \p V later.
std::vector<Definition> initialValuesOf(const VarDecl *V, const Program &P);

/// Both lists are empty where the answer is unknown. A reference is defined by
/// what it is bound to.
struct Definitions {
  std::vector<Definition> Initial, Assigned;

  /// The initial values, if the variable keeps them; else none.
  std::vector<Definition> ifNeverAssigned() const {
    return Assigned.empty() ? Initial : std::vector<Definition>();
  }
};

/// Those in the AST, which is enough for a warning. Unknown unless \p V is
/// automatic, and nothing but the built-in `=` can change it. \p V may be null.
Definitions visibleDefinitionsOf(const VarDecl *V, const Program &P);

/// The same for a proof: unknown too if skipped code, a parse error or an
/// indirect call may hold another.
Fact<Definitions> definitionsOf(const VarDecl *V, const Program &P);

/// The one value that the AST shows for all of the local \p V, which is no
/// parameter; else null.
const Expr *onlyValueOf(const VarDecl *V, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_DEFINITIONS_H
