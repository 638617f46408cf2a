//===- Effects.h - What evaluating code can change ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This analysis tells whether code has side effects, reads memory or waits for
// other threads, and thus whether it may be moved or repeated.

#ifndef REGFIX_ANALYSIS_EFFECTS_H
#define REGFIX_ANALYSIS_EFFECTS_H

#include "regfix/Analysis/Addresses.h"

namespace regfix {

/// What \p S assigns to, increments or decrements; null if it does neither.
const Expr *modifiedBy(const Stmt *S);

/// A place at which \p F may change what outlives it, or wait for a thread;
/// none if it does neither. Code that is not understood may do both.
Location sideEffectOf(const FunctionDecl *F, const Program &P);
inline bool isPure(const FunctionDecl *F, const Program &P) {
  return !sideEffectOf(F, P);
}

/// What keeps \p E from being evaluated once more, or once less.
Location sideEffectOf(const Expr *E, const Program &P);
inline bool isPure(const Expr *E, const Program &P) {
  return !sideEffectOf(E, P);
}

/// Whether \p S runs a function of the project that is not \p Known, or uses
/// one of its macros with arguments. An edit far from \p S can then give it a
/// side effect.
bool runsOtherCode(const Stmt *S, const Program &P,
                   const FunctionSet &Known = {});

/// Whether \p F, which has no body, is known to touch no memory that its
/// arguments do not lead to, and to wait for no thread.
bool isSelfContainedBuiltin(const FunctionDecl *F, const Program &P);

/// Whether \p E reads anything but constants, built-in indices and those local
/// variables that nothing else can reach.
bool readsMemory(const Expr *E, const Program &P);

/// Whether \p S names a __device__, __constant__ or __shared__ variable. The
/// host may overwrite the first two whatever their initialisers, and the last
/// has an address only at run time, so none is a constant.
bool readsDeviceVariable(const Stmt *S);

/// Whether the thread may end inside \p S, by a trap, an exit or a failed
/// assertion, also in what it calls.
bool mayStopThread(const Stmt *S, const Program &P);

/// Whether \p S calls a library's `swap(a, b)`.
bool isLibrarySwap(const Stmt *S, const Program &P);

/// Whether \p Operands give the same results in any order of evaluation.
bool canReorder(ArrayRef<const Expr *> Operands, const Program &P);

enum class Synchronisation : uint8_t {
  /// No thread can see in what order another accesses memory.
  None,
  /// Threads of one block wait for each other.
  Barriers,
  /// Fences, volatile accesses, or code that is not understood: other kernels
  /// and the host may take part too.
  Unknown,
};

Synchronisation synchronisationOf(const FunctionDecl *Kernel, const Program &P);

} // namespace regfix

#endif // REGFIX_ANALYSIS_EFFECTS_H
