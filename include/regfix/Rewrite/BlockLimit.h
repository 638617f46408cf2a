//===- BlockLimit.h - Passes a block limit down to callees ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A block limit is the most threads that a block has, as a template argument.
// It is 0 in the original kernel and for any other caller, even a later one,
// and the code then stays as it was.

#ifndef REGFIX_REWRITE_BLOCKLIMIT_H
#define REGFIX_REWRITE_BLOCKLIMIT_H

#include "regfix/Rewrite/Rewrite.h"

namespace regfix {

/// The name of that template parameter in \p F.
std::string blockLimitIn(const FunctionDecl *F, Rewrite &R);

/// The kernels that run any instantiation of \p F, since all share its text.
FunctionSet kernelsOf(const FunctionDecl *F, const Program &P);

/// Adds to one fix the edits that take block limits to where it needs them.
class BlockLimits {
public:
  /// Gives a kernel, or a lambda that a framework launches, its limit, and
  /// returns the name or the number. It may refuse the rewrite instead.
  using Origin = std::function<std::string(const FunctionDecl *, Rewrite &)>;
  using CallTest = std::function<bool(const Call &)>;

  /// Only the calls that are \p Wanted pass a limit; without a test, all do.
  BlockLimits(Rewrite &R, Origin LimitOf, CallTest Wanted = {})
      : R(R), LimitOf(std::move(LimitOf)), Wanted(std::move(Wanted)) {}

  /// The limit as \p F can spell it. The fix is refused if none can get there.
  std::string require(const FunctionDecl *F);

private:
  std::string passTo(const FunctionDecl *F);
  std::string passThroughCalls(const FunctionDecl *F, Rewrite &Own);

  Rewrite &R;
  Origin LimitOf;
  CallTest Wanted;
  std::string FirstRefusal;
  /// By function, as it is written; empty where none arrives.
  std::map<const FunctionDecl *, std::string> Known;
};

} // namespace regfix

#endif // REGFIX_REWRITE_BLOCKLIMIT_H
