//===- LinearForm.h - An index or address as a sum ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ANALYSIS_LINEARFORM_H
#define REGFIX_ANALYSIS_LINEARFORM_H

#include "regfix/Analysis/Uses.h"

namespace regfix {

/// `Constant + Factor * Operand + ...`; for an address, in bytes.
struct LinearForm {
  struct Term {
    const Expr *Operand = nullptr;
    int64_t Factor = 0;
  };

  /// By a key that operands share if they are spelled alike.
  std::map<uint64_t, Term> Terms;
  int64_t Constant = 0;

  void add(const LinearForm &Other, int64_t Factor);
  bool isZero() const { return Terms.empty() && Constant == 0; }
  friend LinearForm operator-(LinearForm A, const LinearForm &B) {
    A.add(B, -1);
    return A;
  }
};

/// Of an integer or a pointer. It looks through locals that get one value.
LinearForm formOfValue(const Expr *E, const Program &P);
LinearForm formOfAddress(const Expr *LValue, const Program &P);

/// The one value that the local \p V ever gets; null if there is none.
const Expr *onlyValueOf(const VarDecl *V, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_LINEARFORM_H
