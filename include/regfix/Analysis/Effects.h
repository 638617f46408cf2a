//===- Effects.h - What evaluating code can change ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef REGFIX_ANALYSIS_EFFECTS_H
#define REGFIX_ANALYSIS_EFFECTS_H

#include "regfix/Analysis/Program.h"

namespace regfix {

/// What \p S assigns to, increments or decrements; null if it does neither.
const Expr *modifiedBy(const Stmt *S);

/// The variable of which \p E is a part, by members and subscripts of arrays;
/// null if a pointer is on the way.
const VarDecl *enclosingVariable(const Expr *E);

/// Whether \p F changes nothing that outlives it, and waits for no thread.
bool isPure(const FunctionDecl *F, const Program &P);

/// Whether \p E may be evaluated once more, or once less.
bool isPure(const Expr *E, const Program &P);

/// Whether \p E reads anything but constants, built-in indices and those local
/// variables that nothing else can reach.
bool readsMemory(const Expr *E, const Program &P);

/// Whether \p S reads a __device__ or __constant__ variable. The host may
/// overwrite one whatever its initialiser, so it is no constant.
bool readsDeviceVariable(const Stmt *S);

/// Whether the thread may end inside \p S, by a trap, an exit or a failed
/// assertion, also in what it calls.
bool mayStopThread(const Stmt *S, const Program &P);

/// Whether \p S calls a library's `swap(a, b)`.
bool isLibrarySwap(const Stmt *S, const Program &P);

/// Whether \p Operands give the same results in any order of evaluation.
bool canReorder(ArrayRef<const Expr *> Operands, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_EFFECTS_H
