//===- Advice.h - What reports say of variables ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// These functions describe functions and variables for the report: what keeps
// each variable out of registers, and what a person could do about it.

#ifndef REGFIX_ADVICE_ADVICE_H
#define REGFIX_ADVICE_ADVICE_H

#include "regfix/Analysis/Uses.h"
#include "regfix/View/View.h"

namespace regfix {

/// The uses that can keep \p V out of registers, likeliest first.
std::vector<MemoryReason> reasonsForMemory(const VarDecl *V, const Program &P);

/// Whether \p If is more than a guard around the rest of its function.
bool hasWorkBeside(const IfStmt *If, const Body &B);
/// The launches of \p Kernel that can run, with the sizes that they always
/// have.
std::vector<KnownLaunch> knownLaunches(const FunctionDecl *Kernel,
                                       const Program &P);
/// Adds the device functions to \p To.
void describeFunctions(const Program &P, View &To);

/// Adds to \p To the lambdas and functors that kernels launch.
void describeKernelBodies(const Program &P, View &To);

/// Adds the variables that could take up a frame to \p To.
void describeVariables(const Program &P, View &To);

/// Adds to \p To the variables and branches that may explain register pressure.
void describeRegisterUses(const Program &P, View &To);

} // namespace regfix

#endif // REGFIX_ADVICE_ADVICE_H
