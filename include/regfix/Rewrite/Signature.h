//===- Signature.h - Edits to function declarations -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_REWRITE_SIGNATURE_H
#define REGFIX_REWRITE_SIGNATURE_H

#include "regfix/Rewrite/Rewrite.h"

namespace regfix {

/// Refuses if the template of \p F has explicit specializations or
/// instantiations, which would have to change with it.
void requireNoSpecializations(const FunctionDecl *F, Rewrite &R);

/// Refuses unless every use of \p F is a direct call in sight that would still
/// select it after its parameters change.
void requireChangeableSignature(const FunctionDecl *F, Rewrite &R);

/// A parameter's declaration, from its first specifier up to its default.
Span parameterSpan(const ParmVarDecl *Parameter, Rewrite &R);

/// Adds the edits that make every declaration of \p F __forceinline__.
void addForceinline(const FunctionDecl *F, Rewrite &R);

} // namespace regfix

#endif // REGFIX_REWRITE_SIGNATURE_H
