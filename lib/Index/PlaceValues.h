//===- PlaceValues.h - Values that an edit nearby changes -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An edit moves lines and renames functions. A message may then name another
// place, but __LINE__ and __func__ have to keep their values anywhere else.

#ifndef REGFIX_INDEX_PLACEVALUES_H
#define REGFIX_INDEX_PLACEVALUES_H

#include "regfix/Analysis/Program.h"

namespace regfix {

class PlaceValues {
public:
  explicit PlaceValues(const Program &P) : P(P) {}

  /// The value of \p E, if it is the project's own __LINE__ or function name
  /// outside a message; else empty. Ask for an expression before its parts.
  std::string computedValueOf(const Expr *E);

private:
  const Program &P;
  llvm::DenseSet<const Stmt *> InMessages;
};

/// Whether code may compute with a line's number in a way that no literal of
/// the AST shows, or in a launch that a fix may repeat.
bool mayComputeWithHiddenLine(const Program &P);

} // namespace regfix

#endif // REGFIX_INDEX_PLACEVALUES_H
