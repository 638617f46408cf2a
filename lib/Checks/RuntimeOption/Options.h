//===- Options.h - Code that an option turns off --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An option is a kernel's argument, or a member of its functor, that is the
// same for all threads and decides which code they run.

#ifndef REGFIX_LIB_CHECKS_RUNTIMEOPTION_OPTIONS_H
#define REGFIX_LIB_CHECKS_RUNTIMEOPTION_OPTIONS_H

#include "../CheckContext.h"

namespace regfix {

/// An arm of an `if` that never runs while an option has one value.
struct OptionalArm {
  const Stmt *Arm = nullptr;
  /// As a literal.
  std::string Value;
};

/// Those of \p F for \p Option, a parameter or a member of `this`. There are
/// none for a number that \p F also computes with, such as a count.
std::vector<OptionalArm> optionalArms(const DeclaratorDecl *Option,
                                      const FunctionDecl *F, const Program &P);

/// Whether \p D is an integer or a bool in every build.
bool canBeOption(const DeclaratorDecl *D, const Program &P);

/// The finding, at \p Loc, that \p Kernel pays for the \p Arm of \p Option.
Finding &reportArm(SourceLocation Loc, const DeclaratorDecl *Option,
                   const Stmt *Arm, const FunctionDecl *Kernel,
                   CheckContext &C);

/// Offers a second launch of \p Kernel for each option of its functor.
void offerFastFunctors(const FunctionDecl *Kernel, CheckContext &C);

} // namespace regfix

#endif // REGFIX_LIB_CHECKS_RUNTIMEOPTION_OPTIONS_H
