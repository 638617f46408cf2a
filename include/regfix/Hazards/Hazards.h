//===- Hazards.h - Code whose behaviour is undefined ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A hazard is code whose result depends on the optimiser. The heuristics that
// find hazards avoid false warnings and miss some, so they prove nothing.

#ifndef REGFIX_HAZARDS_HAZARDS_H
#define REGFIX_HAZARDS_HAZARDS_H

#include "regfix/Analysis/Program.h"
#include "regfix/View/View.h"

namespace regfix {

struct Hazard {
  SourceLocation Where;
  const FunctionDecl *In = nullptr;
  /// Null for a carry flag or a call.
  const VarDecl *Variable = nullptr;
  std::string Message;
  /// The last gives the advice.
  std::vector<Note> Notes;
  /// The outcome depends on what lies where in the frame, which any edit of the
  /// kernel may change.
  bool DependsOnLayout = false;
  /// It takes data that the program may never have. That is reason enough to
  /// refuse a fix, but not to warn.
  bool DependsOnData = false;
  /// No build gives the intended result, so an edit cannot make it worse.
  bool IsAlwaysWrong = false;
  /// The kind of probe that can bear it out.
  std::optional<ProbeKind> ShownBy;
};
using Hazards = std::vector<Hazard>;

/// Once for each instantiation.
Hazards findHazards(const Program &P);

/// Why the fixes of \p Found could change what \p Cause does; empty if they
/// cannot.
std::string refusalFor(const Hazard &Cause, const Finding &Found,
                       const Program &P);

void findUnsetLocals(const Program &P, Hazards &To);
void findOverruns(const Program &P, Hazards &To);
void findMisalignedCasts(const Program &P, Hazards &To);
void findDanglingAddresses(const Program &P, Hazards &To);
void findMissingWarpBarriers(const Program &P, Hazards &To);
void findUnorderedCarries(const Program &P, Hazards &To);
void findDroppedCalls(const Program &P, Hazards &To);

inline Note noteAt(SourceLocation Loc, std::string Message, const Program &P) {
  return {P.source().locate(Loc), std::move(Message)};
}

/// Adds a note for each of the calls that lead to a hazard.
void noteCalls(ArrayRef<Call> Calls, Hazard &To, const Program &P);

} // namespace regfix

#endif // REGFIX_HAZARDS_HAZARDS_H
