//===- Addresses.h - Where in a variable a pointer leads ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ANALYSIS_ADDRESSES_H
#define REGFIX_ANALYSIS_ADDRESSES_H

#include "regfix/Analysis/Uses.h"

namespace regfix {

/// The calls that lead to a function, innermost first.
using CallChain = std::vector<Call>;

/// A place in a variable, for one chain of calls.
struct Address {
  /// Adds `Index * Stride` bytes.
  struct Term {
    Site Index;
    int64_t Stride = 0;
    /// How many calls of the chain lie below the index.
    unsigned Depth = 0;
  };

  const VarDecl *Root = nullptr;
  /// From the access outwards.
  std::vector<Term> Terms;
  /// What members add.
  int64_t MemberOffset = 0;
  /// The member array that the first \c TermsInMember terms subscript, if they
  /// do so with no pointer in between.
  const FieldDecl *Member = nullptr;
  size_t TermsInMember = 0;
  CallChain Calls;
};

/// Some of the places that the pointer or lvalue \p E has in some run. It
/// follows arguments, and the pointers that keep their first value.
std::vector<Address> addressesOf(const Site &E, const Program &P);

/// Whether \p V has automatic storage, which each thread has for itself.
bool isAutomatic(const VarDecl *V);

/// The __shared__ variables of the project.
std::vector<const VarDecl *> sharedVariables(const Program &P);

/// Whether the lvalue \p E is read or written, rather than only located.
bool isAccessed(const Site &E, const Program &P);

/// Whether \p S and each call of \p Calls can run, as far as constants tell.
bool canRun(const Stmt *S, const FunctionDecl *In, const CallChain &Calls,
            const Program &P);

/// A cast to a pointer or reference whose target needs more alignment than that
/// of its operand.
struct AligningCast {
  const ExplicitCastExpr *Cast = nullptr;
  QualType Target;
  unsigned Alignment = 0;
};

std::optional<AligningCast> asAligningCast(const Stmt *S, const Body &B,
                                           const Program &P);

/// What the declaration of \p V promises.
unsigned alignmentOf(const VarDecl *V);

/// How far \p Place lies into its variable, if that is a constant.
std::optional<int64_t> constantOffset(const Address &Place, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_ADDRESSES_H
