//===- Variables.h - Facts that give slots their names --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ADVICE_VARIABLES_H
#define REGFIX_ADVICE_VARIABLES_H

#include "regfix/Analysis/Uses.h"
#include "regfix/View/View.h"

namespace regfix {

/// The symbols of the kernels that can run \p F.
std::set<std::string> kernelsRunning(const FunctionDecl *F, const Program &P);

/// The parameters and the variables with automatic storage of \p F.
std::vector<const VarDecl *> automaticVariables(const FunctionDecl *F,
                                                const Program &P);

/// Where the project's code makes \p Use of \p V, or hands \p V to the library
/// that does.
Location placeInProject(const Site &Use, const VarDecl *V, const Program &P);

/// The uses that can keep \p V out of registers, likeliest first.
std::vector<Note> reasonsForMemory(const VarDecl *V, const Program &P);

/// Adds the device functions to \p To.
void describeFunctions(const Program &P, View &To);

/// Adds the variables that could take up a frame to \p To.
void describeVariables(const Program &P, View &To);

} // namespace regfix

#endif // REGFIX_ADVICE_VARIABLES_H
