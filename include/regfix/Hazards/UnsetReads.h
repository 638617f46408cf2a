//===- UnsetReads.h - Reads of locals that have no value ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These heuristics find local variables and members that are read before they
// have a value, and suggest a first value for a sum or a product.

#ifndef REGFIX_HAZARDS_UNSETREADS_H
#define REGFIX_HAZARDS_UNSETREADS_H

#include "regfix/Analysis/Program.h"

namespace regfix {

struct UnsetRead {
  enum Likelihood : uint8_t {
    /// A path leads to it, which the program may never take.
    Conceivable,
    /// It uses the value after an `if` of which only one branch sets it.
    AfterOneBranch,
    /// Whenever it runs, the variable has been read without a value.
    Certain,
  };

  /// The access, or the call that makes it.
  const Stmt *At = nullptr;
  Likelihood Is = Conceivable;
  /// For AfterOneBranch.
  const IfStmt *Branching = nullptr;
};

/// Whether the declaration of the local \p V spells no initialiser.
bool lacksInitializer(const VarDecl *V);

/// Whether \p V also has no constructor that would give it a value.
bool startsUnset(const VarDecl *V, const Program &P);

/// The likeliest read of \p V that sees no value, and of those the first.
/// Members and constant subscripts are told apart; any other write to an array
/// counts for all of it.
std::optional<UnsetRead> unsetReadOf(const VarDecl *V, const Program &P);

struct UnsetMember {
  const FieldDecl *Field = nullptr;
  /// ".range.low"
  std::string Path;
  /// In bytes, from the start of the object.
  uint64_t Offset = 0;
};

/// The members of the local \p V, or of each of its elements, that surely have
/// no value after its constructor.
std::vector<UnsetMember> unsetMembersOf(const VarDecl *V, const Program &P);

/// The value that leaves an operation's other operand as it is.
enum class Identity : uint8_t { Zero, One };

/// That of the operation with which a loop accumulates values in the local
/// \p V, before anything else uses it. A minimum, a seed or an index has none.
std::optional<Identity> identityOf(const VarDecl *V, const Program &P);

} // namespace regfix

#endif // REGFIX_HAZARDS_UNSETREADS_H
