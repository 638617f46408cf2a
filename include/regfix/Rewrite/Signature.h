//===- Signature.h - Edits to function declarations -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These functions edit a function's parameters and attributes in all of its
// declarations, and refuse where a caller could break.

#ifndef REGFIX_REWRITE_SIGNATURE_H
#define REGFIX_REWRITE_SIGNATURE_H

#include "regfix/Rewrite/Rewrite.h"

namespace regfix {

/// Refuses if the template of \p F has explicit specializations or
/// instantiations, which would have to change with it.
void requireNoSpecializations(const FunctionDecl *F, Rewrite &R);

enum class ParameterChange : uint8_t {
  Any,
  /// Their number stays.
  TypeOnly,
  /// Some become one struct of a new type.
  Bundled
};

/// Whether other functions of its scope have the name of \p F.
bool isOverloaded(const FunctionDecl *F);

/// Refuses unless every use of \p F is a direct call in sight that would still
/// select it after its parameters change in the way \p How.
void requireChangeableSignature(const FunctionDecl *F, Rewrite &R,
                                ParameterChange How = ParameterChange::Any);

/// A parameter's declaration, from its first specifier up to its default.
Span parameterSpan(const ParmVarDecl *Parameter, Rewrite &R);

/// Adds the edits that make every declaration of \p F __forceinline__.
void addForceinline(const FunctionDecl *F, Rewrite &R);

/// Starts a step that puts \p Attribute between the return type of \p F and its
/// name.
void addAttribute(const FunctionDecl *F, StringRef Attribute, Rewrite &R);

/// Whether a word before the name of \p F \p Matches, in any declaration and
/// any build.
bool hasSpecifier(const FunctionDecl *F, Source &Text,
                  llvm::function_ref<bool(StringRef)> Matches);

/// Whether \p Kernel has __launch_bounds__ or __maxnreg__, in any build.
bool hasRegisterLimit(const FunctionDecl *Kernel, Source &Text);

/// Refuses if \p Place, which gets a definition, is in a header with no guard.
void requireIncludeGuard(const Span &Place, Rewrite &R);

} // namespace regfix

#endif // REGFIX_REWRITE_SIGNATURE_H
