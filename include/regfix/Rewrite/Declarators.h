//===- Declarators.h - One variable of a declaration, as text -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This file splits a declaration of several variables, so that a fix can move
// one of them.

#ifndef REGFIX_REWRITE_DECLARATORS_H
#define REGFIX_REWRITE_DECLARATORS_H

#include "regfix/Rewrite/Rewrite.h"

namespace regfix {

/// The text of `float *p = q, a[4];`, taken apart.
class Declaration {
public:
  struct Declarator {
    const VarDecl *V = nullptr;
    /// `*p = q`.
    Span Whole;
    /// `*`, ``, `q`: before the name, after it, and the initialiser with its
    /// `=` or brackets.
    StringRef Prefix, Suffix, Initializer;
  };

  /// Makes \p R refuse a declaration that is not spelled plainly. With \p
  /// MayBeAligned, the specifiers may hold an alignment.
  Declaration(const DeclStmt *S, Rewrite &R, bool MayBeAligned = false);

  const Declarator &of(const VarDecl *V) const;
  /// `float *` + \p Name + ``.
  std::string spell(const VarDecl *V, StringRef Name) const;
  /// Removes \p Gone, and the statement if they are all that it declares.
  /// Returns the comment that then goes with it.
  std::string remove(ArrayRef<const VarDecl *> Gone, Rewrite &R) const;

  Span Whole;
  /// `float`.
  StringRef Specifiers;
  std::vector<Declarator> Declarators;
};

} // namespace regfix

#endif // REGFIX_REWRITE_DECLARATORS_H
