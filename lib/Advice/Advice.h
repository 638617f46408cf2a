//===- Advice.h - What a person could do about a variable -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_LIB_ANALYSIS_ADVICE_H
#define REGFIX_LIB_ANALYSIS_ADVICE_H

#include "regfix/Analysis/Program.h"

namespace regfix {

/// The project's calls of library functions that lead to \p F, a library's.
std::vector<Call> callsIntoLibrary(const FunctionDecl *F, const Program &P);

/// The name of \p F as a user would write it: "std::sort".
std::string calledName(const FunctionDecl *F);

/// How to keep \p V out of a frame by hand; empty where there is no rule.
std::string adviceFor(const VarDecl *V, const Program &P);

} // namespace regfix

#endif // REGFIX_LIB_ANALYSIS_ADVICE_H
