//===- Bundle.h - Parameters that travel together -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This rewrite replaces parameters that a chain of functions passes along by
// one struct.

#ifndef REGFIX_LIB_CHECKS_LONGPARAMETERLIST_BUNDLE_H
#define REGFIX_LIB_CHECKS_LONGPARAMETERLIST_BUNDLE_H

#include "../CheckContext.h"
#include "llvm/ADT/MapVector.h"

namespace regfix {

/// Functions, each standing for all its instantiations, with the parameter
/// that holds each member of the bundle. The first gives the names.
using Chain = llvm::MapVector<const FunctionDecl *, std::vector<unsigned>>;

/// The entry of \p Functions for the function that \p F is written as.
const std::vector<unsigned> *membersIn(const Chain &Functions,
                                       const FunctionDecl *F);

/// Whether \p Argument is just the parameter \p Index of \p Caller.
bool forwards(const Expr *Argument, const FunctionDecl *Caller, unsigned Index);

/// The calls of all instantiations of \p F.
std::vector<Call> allCallsTo(const FunctionDecl *F, const Program &P);

enum class Passing : uint8_t { ByReference, ByValue };

/// Declares the struct and edits the declarations, bodies and calls. A kernel
/// gets it as a const __grid_constant__ parameter.
void bundle(const Chain &Functions, Passing How, Rewrite &R);

} // namespace regfix

#endif // REGFIX_LIB_CHECKS_LONGPARAMETERLIST_BUNDLE_H
