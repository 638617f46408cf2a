//===- Accessors.h - Members that hand out elements -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This file recognises member functions that only return an element of a member
// array, so that a call can be treated as a subscript.

#ifndef REGFIX_ANALYSIS_ACCESSORS_H
#define REGFIX_ANALYSIS_ACCESSORS_H

#include "regfix/Analysis/Uses.h"

namespace regfix {

/// The const overload of \p F that has the same parameters and the same body;
/// null if there is none, or if \p F is no member of the project's.
const CXXMethodDecl *constOverloadOf(const FunctionDecl *F, const Program &P);

/// The array, if \p F is `T &operator[](int i) { return array[i]; }`.
const FieldDecl *subscriptedMemberOf(const FunctionDecl *F, const Program &P);

/// As asSubscript(), and for a call of such an operator too.
std::optional<Subscript> asElement(const Stmt *S, const FunctionDecl *In,
                                   const Program &P);

/// Whether `Base[0]` would call the operator of \p Element, a class's own.
bool hasOneIndexType(const Subscript &Element);

/// Whether `Base.member` names the array behind \p Element, wherever it stands.
bool canNameMember(const Subscript &Element);

} // namespace regfix

#endif // REGFIX_ANALYSIS_ACCESSORS_H
