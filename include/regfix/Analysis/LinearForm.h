//===- LinearForm.h - Constants and linear expressions --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This file evaluates constants, and writes an index or address as a sum of
// scaled operands, so that two of them can be subtracted.

#ifndef REGFIX_ANALYSIS_LINEARFORM_H
#define REGFIX_ANALYSIS_LINEARFORM_H

#include "regfix/Analysis/Program.h"
#include "llvm/ADT/MapVector.h"

namespace regfix {

/// \p E may be null.
std::optional<int64_t> constantValue(const Expr *E, const ASTContext &Context);
/// The same, if \p E has only numbers. A name may get another value in another
/// build or in the next commit, so no edit may copy that value.
std::optional<int64_t> literalValue(const Expr *E, const Program &P);
/// Whether \p Count stays the length of \p Array when a name in either changes.
bool isLengthOf(const Expr *Count, const VarDecl *Array, const Program &P);

/// Whether the one argument of \p Site is 0 in every build.
bool passesZero(const Call &Site, const Program &P);

/// `Constant + Factor * Operand + ...`; for an address, in bytes.
struct LinearForm {
  struct Term {
    const Expr *Operand = nullptr;
    int64_t Factor = 0;
  };

  /// In the order of the text, by a key that operands share if they are spelled
  /// alike.
  llvm::SmallMapVector<uint64_t, Term, 4> Terms;
  int64_t Constant = 0;

  void add(const LinearForm &Other, int64_t Factor);
  bool isZero() const { return Terms.empty() && Constant == 0; }
  friend LinearForm operator-(LinearForm A, const LinearForm &B) {
    A.add(B, -1);
    return A;
  }
};

/// Of the integer \p E as it is written. A variable and a cast to a narrow type
/// are operands. Overflow is ignored.
LinearForm formOf(const Expr *E, const Program &P);

/// These also look through all casts and through locals that get one value,
/// though what such a value names may have changed since. So they are hints.
LinearForm expandedFormOf(const Expr *IntegerOrPointer, const Program &P);
LinearForm expandedFormOfAddress(const Expr *LValue, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_LINEARFORM_H
